"""Count the ballots that are kept, and account for all the others."""

import numpy as np

from hemicycle.ballots import NOT_IN_OFFICE, VOTES
from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import RawRecords, where
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import natural, some
from hemicycle.sources.vocabulary import UNKNOWN_CODE


def count_listed(raw: RawRecords, vote_of: np.ndarray) -> np.ndarray:
    """How many ballots each of the reader's roll calls has."""
    listed = np.zeros(len(raw.rollcalls), dtype=np.int64)
    for rollcall, _, code in raw.batches():
        listed += np.bincount(
            where(vote_of[code] != NOT_IN_OFFICE, rollcall)[0], minlength=len(listed)
        )
    return listed


def note_excluded(raw: RawRecords, listed: np.ndarray, quality: Quality) -> None:
    """Count the roll calls that are left out, with their ballots, by reason."""
    for reason, rows in raw.rollcalls[raw.rollcalls["excluded"] != ""].groupby("excluded"):
        rollcalls = rows.drop_duplicates(["chamber", "term", "date", "rollcall"])
        quality.note("Roll calls left out", len(rollcalls), reason, rollcalls["rollcall"])
        quality.note("Ballots left out", listed[rows.index].sum(), reason)


def count_kept(
    raw: RawRecords, rank: np.ndarray, vote_of: np.ndarray, quality: Quality
) -> tuple[np.ndarray, np.ndarray]:
    """Count the ballots to keep, by roll call and by voter, and account for the others."""
    wanted = (raw.voters["excluded"] == "").to_numpy()
    by_rollcall = np.zeros(len(rank), dtype=np.int64)
    by_voter = np.zeros(len(wanted), dtype=np.int64)
    by_code = np.zeros(len(vote_of), dtype=np.int64)
    for rollcall, voter, code in raw.batches():
        rollcall, voter, code = where(rank[rollcall] >= 0, rollcall, voter, code)
        real = vote_of[code] != NOT_IN_OFFICE
        by_voter += np.bincount(where(real, voter)[0], minlength=len(by_voter))
        by_code += np.bincount(where(counted := wanted[voter], code)[0], minlength=len(by_code))
        by_rollcall += np.bincount(where(counted & real, rollcall)[0], minlength=len(rank))
    if len(unknown := np.flatnonzero((vote_of == UNKNOWN_CODE) & (by_code > 0))):
        raise _unknown_codes(raw, unknown, by_code)
    for at in sorted(np.flatnonzero(vote_of == NOT_IN_OFFICE), key=raw.codes.__getitem__):
        quality.note_no_ballot(raw.codes[at], by_code[at])
    for reason, rows in raw.voters[~wanted].groupby("excluded"):
        quality.note("Ballots left out", by_voter[rows.index].sum(), reason)
    sizes = np.bincount(rank[rank >= 0], by_rollcall[rank >= 0]).astype(np.int64)
    return sizes, by_voter * wanted


def _unknown_codes(raw: RawRecords, unknown: np.ndarray, counts: np.ndarray) -> HemicycleError:
    ordered = sorted(unknown, key=lambda at: natural(raw.codes[at]))
    listing = some((f"{raw.codes[at]!r} ({counts[at]:,} times)" for at in ordered), 15)
    return HemicycleError(
        f"Unknown vote codes: {listing}. The first is in {raw.locate(code=ordered[0])}. Say what "
        f'each means, as in `codes: {{"{raw.codes[ordered[0]]}": MEANING}}`, with '
        f"{', '.join(VOTES)} or not_in_office. In a wide table, `ignore` skips other columns."
    )


def nothing_left(raw: RawRecords, quality: Quality) -> HemicycleError:
    """The error that says where all the ballots went."""
    notes = quality.to_frame()
    notes = notes[notes["check"].astype("str").str.contains("left out|without|Empty|Conflicting")]
    account = " ".join(f"{check} ({count:,}): {detail}" for check, count, detail, _ in notes.values)
    dates = raw.rollcalls["date"][raw.rollcalls["date"] != ""]
    span = f"The files run from {dates.min()} to {dates.max()}. " if len(dates) else ""
    return HemicycleError(
        f"No ballots are left to analyse. {account} {span}Check `start`, `end`, `keep` and `drop`."
    )
