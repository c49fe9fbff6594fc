"""Building a dataset's vote vectors: its terms, their windows, and an account of the rest."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np
import pandas as pd

from hemicycle.analysis.periods import Days, cut_periods
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.terms import BallotIndex
from hemicycle.analysis.vectors import Selection, Term, Window, was_cast
from hemicycle.analysis.window_settings import WindowSettings
from hemicycle.ballots import NOT_IN_OFFICE, VOTES
from hemicycle.clustering.distances import check_size
from hemicycle.errors import HemicycleError
from hemicycle.tables import plain

MAX_WINDOWS = 50_000
"""Every month of both US chambers since 1789 makes fewer than 6,000."""
BATCH_YEARS = 5
"""Most parliaments' terms fit into one batch."""

_ROLLCALLS_LEFT_OUT = {
    "nobody voted": "Nobody voted in them.",
    "lopsided": "Their losing side is smaller than window.min_minority.",
    "between windows": "They fall between windows, as the step is longer than the length.",
}
_SELDOM_THERE = "Too seldom in office or voting in a window. Each window counts them anew."


@dataclass(frozen=True)
class Vectors:
    """What the stages work on."""

    terms: list[Term]
    """Those that have a usable window, by chamber and date."""
    windows: pd.DataFrame
    """Every window, usable or not, by chamber and date."""
    exclusions: pd.DataFrame
    """Rows for the quality table: what was read but is not analysed."""

    def tables(self, quality: pd.DataFrame) -> dict[str, pd.DataFrame]:
        """`windows`, and the records' `quality` with the exclusions added."""
        notes = [table for table in (quality, self.exclusions) if len(table)] or [quality]
        return {"windows": plain(self.windows), "quality": plain(pd.concat(notes))}

    def usable_windows(self) -> Iterator[Window]:
        return (term.window(window_id) for term in self.terms for window_id in term.windows)


def build_vectors(
    votes: pd.DataFrame, rollcalls: pd.DataFrame, members: pd.DataFrame, settings: Analysis
) -> Vectors:
    """From the records' tables. It is an error if no window is usable."""
    rollcalls = plain(rollcalls)
    rollcalls.index = rollcalls.groupby("chamber").cumcount() + 1
    voted = rollcalls[rollcalls[["yes", "no", "abstain"]].sum(axis=1) > 0]
    left_out = Counter({"nobody voted": len(rollcalls) - len(voted)})
    index, terms, rows = BallotIndex(votes, members), [], []
    for chamber, sittings in voted.groupby("chamber"):
        days = sittings["date"].to_numpy("datetime64[D]")
        for name, held in sittings.groupby("term", sort=False):
            term = index.term(chamber, name, held)
            other_terms = days[sittings["term"] != name]
            n_seats = _count_seats(sittings if settings.window.spans[0].unit == "term" else held)
            drawn = _draw_windows(term, held.index, other_terms, n_seats, settings.window, left_out)
            for row in drawn:
                rows.append(row)
                _check_count(len(rows))
            terms += [term] if term.windows else []
    windows = pd.DataFrame(rows)
    if not terms:
        raise HemicycleError(f"No window is usable: {_remedy(windows, settings.window)}.")
    windows = windows.astype({"reason": "str"})
    return Vectors(terms, windows, _list_exclusions(windows, left_out))


def _draw_windows(
    term: Term,
    numbers: pd.Index,
    other_terms: Days,
    n_seats: int,
    settings: WindowSettings,
    left_out: Counter,
) -> Iterator[dict[str, Any]]:
    """A row for each of the term's windows. Those that are usable are added to the term."""
    yes, no = term.rollcalls["yes"], term.rollcalls["no"]
    kept = np.flatnonzero(np.minimum(yes, no) / np.maximum(yes + no, 1) >= settings.min_minority)
    left_out["lopsided"] += len(yes) - len(kept)
    if not len(kept):
        return
    days = term.rollcalls["date"].to_numpy("datetime64[D]")[kept]
    covered, last_disjoint = np.zeros(len(kept), bool), -1
    for period in cut_periods(days, *settings.spans, other_terms):
        window_id = "/".join(filter(None, (term.chamber, term.name, period.label))) or "all"
        columns, covered[period.rollcalls] = kept[period.rollcalls], True
        ballots = term.ballots[:, columns]
        in_office = (ballots != NOT_IN_OFFICE).mean(axis=1)
        often = was_cast(ballots).mean(axis=1) >= settings.min_voting
        enters = (in_office > 0) & (in_office >= settings.min_in_office) & often
        check_size(n_members := int(enters.sum()))
        reason = _why_unusable(n_members, len(columns), settings)
        disjoint = reason is None and columns[0] > last_disjoint
        last_disjoint = columns[-1] if disjoint else last_disjoint
        if reason is None:
            term.windows[window_id] = Selection(np.flatnonzero(enters), columns, n_seats)
        yield {
            "window_id": window_id,
            "chamber": term.chamber,
            "term": term.name,
            "window_start": period.start,
            "window_end": period.end,
            "first_rollcall": numbers[columns[0]],
            "last_rollcall": numbers[columns[-1]],
            "length": settings.length,
            "disjoint": disjoint,
            "batch": _batch(days[0].item(), period.start),
            "n_members": n_members,
            "n_members_left_out": np.count_nonzero(in_office) - n_members,
            "n_rollcalls": len(columns),
            "reason": reason,
        }
    left_out["between windows"] += np.count_nonzero(~covered)


def _count_seats(rollcalls: pd.DataFrame) -> int:
    return int(rollcalls[list(VOTES)].head(10).sum(axis=1).max())


def _batch(term_start: date | None, start: date | None) -> str:
    """The year that names a window's batch, which data added later does not change."""
    if term_start is None or start is None:
        return "0"
    months_in = max(12 * (start.year - term_start.year) + start.month - term_start.month, 0)
    return str(BATCH_YEARS * (term_start.year // BATCH_YEARS + months_in // (12 * BATCH_YEARS)))


def _check_count(n_windows: int) -> None:
    if n_windows > MAX_WINDOWS:
        raise HemicycleError(
            f"These settings make more than {MAX_WINDOWS:,} windows, which is the limit. "
            "Set a longer window.step, or fewer dates with start and end."
        )


def _why_unusable(n_members: int, n_rollcalls: int, settings: WindowSettings) -> str | None:
    if n_rollcalls < settings.min_rollcalls:
        return f"fewer than {settings.min_rollcalls} roll calls"
    if n_members < 2:
        return "fewer than 2 members who voted often enough"
    return None


def _list_exclusions(windows: pd.DataFrame, left_out: Counter) -> pd.DataFrame:
    rows = [
        ("Roll calls left out", left_out[why], text) for why, text in _ROLLCALLS_LEFT_OUT.items()
    ]
    seldom = windows.loc[windows["reason"].isna(), "n_members_left_out"].sum()
    rows.append(("Members left out", seldom, _SELDOM_THERE))
    for reason, count in windows["reason"].value_counts().sort_index().items():
        rows.append(("Windows without a value", count, f"They have {reason}."))
    table = pd.DataFrame([row for row in rows if row[1]], columns=["check", "count", "detail"])
    return table.assign(important=False)


def _remedy(windows: pd.DataFrame, settings: WindowSettings) -> str:
    if windows.empty and settings.min_minority:
        return "every roll call is lopsided. Lower window.min_minority"
    if windows.empty:
        return "nobody voted yes, no or abstain in any roll call. Check `codes`"
    fullest = windows["n_rollcalls"].max()
    if fullest < settings.min_rollcalls:
        longer = "" if settings.spans[0].unit == "term" else "a longer window.length, or "
        return (
            f"the fullest has {fullest} of the {settings.min_rollcalls} roll calls needed. "
            f"Set {longer}a lower window.min_rollcalls, as in "
            f"--set window.length=term --set window.min_rollcalls={fullest}"
        )
    if (windows["n_members"] + windows["n_members_left_out"]).max() < 2:
        return "there is only one member, and blocs need two or more. Check `columns`"
    return (
        "fewer than two members vote often enough. Lower window.min_voting or window.min_in_office"
    )
