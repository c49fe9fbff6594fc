"""The one step that every source's ballots pass through: check, tidy, count and order."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hemicycle.ballots import ABSENT, NOT_IN_OFFICE, VOTES
from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.absences import infer_absences
from hemicycle.sources.checks.attributes import attributes_in, commonest
from hemicycle.sources.checks.filters import apply_filters
from hemicycle.sources.checks.members import Voters, identify, list_members, list_voters
from hemicycle.sources.checks.ordering import Ordered, drop_repeats, order_ballots
from hemicycle.sources.checks.raw import Raw
from hemicycle.sources.checks.records import ROLLCALL_COLUMNS, Records, as_dates
from hemicycle.sources.checks.rollcalls import date_rollcalls, list_rollcalls
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.checks.totals import count_codes, reconcile
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import natural, some
from hemicycle.sources.vocabulary import UNKNOWN_CODE, decode


def assemble(raw: Raw, spec: CheckSettings, quality: Quality) -> Records:
    """Turn a reader's ballots into records. This uses `raw` up, to free its memory."""
    of_members = attributes_in(raw.voters, raw.attributes)
    of_rollcalls = attributes_in(raw.rollcalls, raw.attributes)
    vote_of = np.array(decode(raw.codes, spec.codes), dtype=np.int8)
    listed = np.zeros(len(raw.rollcalls), dtype=np.int64)
    for rollcall, _, code in raw.batches():
        listed += np.bincount(rollcall[vote_of[code] != NOT_IN_OFFICE], minlength=len(listed))
    date_rollcalls(raw, spec, listed, quality)
    identify(raw, spec, quality)
    apply_filters(raw, spec)
    person = pd.factorize(raw.voters["member"])[0]
    rollcalls, rank = list_rollcalls(raw, spec, listed, person, quality)
    _note_excluded_rollcalls(raw.rollcalls, listed, quality)

    sizes, by_voter = _survey(raw, rank, len(rollcalls), vote_of, quality)
    voters = list_voters(raw, spec, by_voter, quality)
    ordered = _order(raw, rollcalls, rank, sizes, voters, vote_of, spec, quality)
    raw.parts.clear()
    if not len(ordered.code):
        raise _nothing_left(raw, quality)
    reconcile(raw, rollcalls, ordered, vote_of, quality)
    _note_small_rollcalls(rollcalls, ordered.sizes, quality)
    ordered = ordered._replace(code=vote_of[ordered.code])
    ordered = _with_absences(ordered, rollcalls, voters, spec, quality)
    members = list_members(voters.table, quality)
    members = members.join(commonest(of_members, raw.voters["member"], by_voter), on="member")
    listing = rollcalls[ROLLCALL_COLUMNS].join(commonest(of_rollcalls, pd.Series(rank), listed))
    return _records(ordered, listing, members, voters, quality)


def _note_excluded_rollcalls(table: pd.DataFrame, listed: np.ndarray, quality: Quality) -> None:
    for reason, rows in table[table["excluded"] != ""].groupby("excluded"):
        rollcalls = rows.drop_duplicates(["chamber", "term", "date", "rollcall"])
        quality.note("Roll calls left out", len(rollcalls), reason, rollcalls["rollcall"])
        quality.note("Ballots left out", listed[rows.index].sum(), reason)


def _survey(
    raw: Raw, rank: np.ndarray, n_rollcalls: int, vote_of: np.ndarray, quality: Quality
) -> tuple[np.ndarray, np.ndarray]:
    """Count the ballots to keep, by roll call and by voter, and account for the others."""
    wanted = (raw.voters["excluded"] == "").to_numpy()
    sizes = np.zeros(n_rollcalls, dtype=np.int64)
    by_voter = np.zeros(len(wanted), dtype=np.int64)
    by_code = np.zeros(len(vote_of), dtype=np.int64)
    for rollcall, voter, code in raw.batches():
        ranks, real = rank[rollcall], vote_of[code] != NOT_IN_OFFICE
        live = ranks >= 0
        by_voter += np.bincount(voter[live & real], minlength=len(by_voter))
        live &= wanted[voter]
        by_code += np.bincount(code[live], minlength=len(by_code))
        sizes += np.bincount(ranks[live & real], minlength=len(sizes))
    if len(unknown := np.flatnonzero((vote_of == UNKNOWN_CODE) & (by_code > 0))):
        raise _unknown_codes(raw, unknown, by_code)
    for at in sorted(np.flatnonzero(vote_of == NOT_IN_OFFICE), key=raw.codes.__getitem__):
        quality.note_no_ballot(raw.codes[at], by_code[at])
    for reason, rows in raw.voters[~wanted].groupby("excluded"):
        quality.note("Ballots left out", by_voter[rows.index].sum(), reason)
    return sizes, by_voter * wanted


def _unknown_codes(raw: Raw, unknown: np.ndarray, counts: np.ndarray) -> HemicycleError:
    ordered = sorted(unknown, key=lambda at: natural(raw.codes[at]))
    listing = some((f"{raw.codes[at]!r} ({counts[at]:,} times)" for at in ordered), 15)
    return HemicycleError(
        f"Unknown vote codes: {listing}. The first is in {raw.locate(code=ordered[0])}. Say what "
        f'each means, as in `codes: {{"{raw.codes[ordered[0]]}": MEANING}}`, with '
        f"{', '.join(VOTES)} or not_in_office. In a wide table, `ignore` skips other columns."
    )


def _order(
    raw: Raw,
    rollcalls: pd.DataFrame,
    rank: np.ndarray,
    sizes: np.ndarray,
    voters: Voters,
    vote_of: np.ndarray,
    spec: CheckSettings,
    quality: Quality,
) -> Ordered:
    def kept_ballots() -> Iterator[list[np.ndarray]]:
        for rollcall, voter, code in raw.batches():
            ballots = [rank[rollcall], voters.number[voter], code]
            kept = (ballots[0] >= 0) & (ballots[1] >= 0) & (vote_of[code] >= 0)
            yield ballots if kept.all() else [column[kept] for column in ballots]

    def on_conflict(rollcall: int, voter: np.ndarray, code: np.ndarray) -> None:
        if spec.drop_conflicts:
            return
        rows = voters.table.iloc[voter]
        places = raw.locate(
            limit=10,
            rollcall=np.flatnonzero(rank == rollcall),
            voter=np.flatnonzero(np.isin(voters.number, voter)),
        )
        ballots = zip(rows["name"], rows["party"], (raw.codes[at] for at in code), strict=True)
        versions = " against ".join(sorted({repr(", ".join(filter(None, b))) for b in ballots}))
        raise HemicycleError(
            f"{places}: member {rows['member'].iloc[0]!r} has conflicting ballots in roll call "
            f"{rollcalls['rollcall'][rollcall]!r} ({versions}). Remove the wrong row, or give "
            "different people or roll calls their own ids; `drop_conflicts: true` skips them all."
        )

    ordered = order_ballots(kept_ballots(), sizes, len(voters.table), len(vote_of))
    return drop_repeats(ordered, voters, vote_of, on_conflict, quality)


def _nothing_left(raw: Raw, quality: Quality) -> HemicycleError:
    notes = quality.to_frame()
    notes = notes[notes["check"].str.contains("left out|without|Empty|Conflicting")]
    account = " ".join(f"{check} ({count:,}): {detail}" for check, count, detail, _ in notes.values)
    dates = raw.rollcalls["date"][raw.rollcalls["date"] != ""]
    span = f"The files run from {dates.min()} to {dates.max()}. " if len(dates) else ""
    return HemicycleError(
        f"No ballots are left to analyse. {account} {span}Check `start`, `end`, `keep` and `drop`."
    )


def _note_small_rollcalls(rollcalls: pd.DataFrame, sizes: np.ndarray, quality: Quality) -> None:
    usual = pd.Series(sizes).groupby([rollcalls["chamber"], rollcalls["term"]]).transform("max")
    small = rollcalls["rollcall"][(sizes > 0) & (sizes <= usual / 4)]
    detail = "Kept, though they list at most a quarter of the chamber, as a committee would"
    quality.note("Small roll calls", len(small), detail, small)


def _with_absences(
    ordered: Ordered, rollcalls: pd.DataFrame, voters: Voters, spec: CheckSettings, quality: Quality
) -> Ordered:
    wanted = spec.infer_absences
    if wanted is None:
        wanted = ABSENT not in ordered.code and "not_in_office" not in spec.codes.values()
    if not wanted:
        return ordered
    complete = infer_absences(ordered, rollcalls, voters.person)
    quality.note(
        "Absences inferred",
        len(complete.code) - len(ordered.code),
        "The source does not say who was absent, so time in office was inferred: members count as "
        "absent where they have no ballot between the days of their first and their last",
    )
    return complete


def _records(
    ordered: Ordered,
    rollcalls: pd.DataFrame,
    members: pd.DataFrame,
    voters: Voters,
    quality: Quality,
) -> Records:
    held = ordered.sizes > 0
    quality.note("Roll calls left out", (~held).sum(), "None of their ballots is left")
    rollcalls, ordered = rollcalls[held], ordered._replace(sizes=ordered.sizes[held])
    counts = count_codes(ordered, np.arange(len(VOTES)), len(VOTES))
    detail = f"Cast or missed by {len(members):,} members in {len(rollcalls):,} roll calls"
    quality.note("Ballots kept", len(ordered.code), detail)

    ids = pd.Categorical(rollcalls["rollcall"], rollcalls["rollcall"])
    member = pd.Categorical(voters.table["member"])
    party = pd.Categorical(voters.table["party"].mask(voters.table["party"] == ""))
    votes = {
        "date": as_dates(rollcalls["date"], ordered.sizes),
        "rollcall": ids.repeat(ordered.sizes),
        "member": pd.Categorical.from_codes(member.codes[ordered.voter], dtype=member.dtype),
        "party": pd.Categorical.from_codes(party.codes[ordered.voter], dtype=party.dtype),
        "vote": pd.Categorical.from_codes(ordered.code, VOTES),
    }
    listing = rollcalls.assign(date=as_dates(rollcalls["date"])).reset_index(drop=True)
    for at, vote in enumerate(VOTES):
        listing.insert(len(ROLLCALL_COLUMNS) + at, vote, counts[:, at])
    return Records(pd.DataFrame(votes, copy=False), listing, members, quality.to_frame())
