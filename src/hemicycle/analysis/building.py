"""Building a dataset's vote vectors: its terms, their windows, and an account of the rest."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from hemicycle.analysis.drawing import THIN, days_of, draw_windows, settle_length
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.subsets import regroup, split_chambers
from hemicycle.analysis.terms import BallotIndex
from hemicycle.analysis.vectors import Term, Window
from hemicycle.analysis.window_settings import WindowSettings
from hemicycle.ballots import VOTES
from hemicycle.errors import HemicycleError
from hemicycle.tables import plain

MAX_WINDOWS = 50_000
"""Every month of both US chambers since 1789 makes fewer than 6,000."""

_ROLLCALLS_LEFT_OUT = {
    "nobody voted": "Nobody voted in them.",
    "lopsided": "Their losing side is smaller than window.min_minority.",
    "between windows": "They fall between windows, as the step is longer than the length.",
}
_SELDOM_THERE = "Too seldom in office or voting in a window. Each window counts them anew."
_THIN_REMEDY = (
    "If committees' votes are mixed with the floor's, leave them out with `keep` or `min_ballots`. "
    "If absent members have no ballots, set `infer_absences`. Otherwise lower window.min_voting"
)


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
    for chamber, sittings, labels in split_chambers(voted, settings.split_by):
        window = settle_length(sittings, settings)
        # A subset's roll calls have been counted with its chamber's.
        counts = Counter[str]() if labels.get("subset") else left_out
        names = np.where(settings.pool_terms, "", sittings["term"].to_numpy(object))
        for name, held in sittings.groupby(names, sort=False):
            term = regroup(index.term(chamber, name, held), settings.group_by)
            n_seats = _count_seats(sittings if window.spans[0].unit == "term" else held)
            other_terms = days_of(sittings)[names != name]
            for row in draw_windows(term, other_terms, n_seats, window, counts):
                ends = {end: held.index[row[end]] for end in ("first_rollcall", "last_rollcall")}
                rows.append(row | ends | labels)
                _check_count(len(rows))
            terms += [term] if term.windows else []
    windows = pd.DataFrame(rows)
    if not terms:
        raise HemicycleError(f"No window is usable: {_remedy(windows, settings.window)}.")
    windows = windows.astype({"reason": "str"})
    return Vectors(terms, windows, _list_exclusions(windows, left_out))


def _count_seats(rollcalls: pd.DataFrame) -> int:
    return int(rollcalls[list(VOTES)].head(10).sum(axis=1).max())


def _check_count(n_windows: int) -> None:
    if n_windows > MAX_WINDOWS:
        raise HemicycleError(
            f"These settings make more than {MAX_WINDOWS:,} windows, which is the limit. "
            "Set a longer window.step, or fewer dates with start and end."
        )


def _list_exclusions(windows: pd.DataFrame, left_out: Counter[str]) -> pd.DataFrame:
    rows = [
        ("Roll calls left out", left_out[why], text, False)
        for why, text in _ROLLCALLS_LEFT_OUT.items()
    ]
    usable = windows["reason"].isna()
    rows.append(
        ("Members left out", windows["n_members_left_out"][usable].sum(), _SELDOM_THERE, False)
    )
    for reason, count in windows["reason"].value_counts().sort_index().items():
        detail = f"They have {reason}." + (f" {_THIN_REMEDY}." if reason == THIN else "")
        rows.append(
            ("Windows without a value", count, detail, reason == THIN or usable.mean() < 0.5)
        )
    in_empty_term = ~usable.groupby([windows["chamber"], windows["term"]]).transform("any")
    detail = "Their term has no usable window, so it has no blocs, rebels or positions either."
    rows.append(("Roll calls left out", windows["n_rollcalls"][in_empty_term].sum(), detail, False))
    columns = ["check", "count", "detail", "important"]
    return pd.DataFrame([row for row in rows if row[1]], columns=columns)


def _remedy(windows: pd.DataFrame, settings: WindowSettings) -> str:
    if windows.empty and settings.min_minority:
        return "every roll call is lopsided. Lower window.min_minority"
    if windows.empty:
        return "nobody voted yes, no or abstain in any roll call. Check `codes`"
    fullest = windows["n_rollcalls"].max()
    if fullest < settings.min_rollcalls:
        longer = "" if (windows["length"] == "term").all() else "a longer window.length, or "
        return (
            f"the fullest has {fullest} of the {settings.min_rollcalls} roll calls needed. "
            f"Set {longer}a lower window.min_rollcalls, as in "
            f"--set window.length=term --set window.min_rollcalls={fullest}"
        )
    if (windows["n_members"] + windows["n_members_left_out"]).max() < 2:
        return "there is only one member, and blocs need two or more. Check `columns`"
    if (windows["reason"] == THIN).any():
        return f"they hold {THIN}. {_THIN_REMEDY}"
    return (
        "fewer than two members vote often enough. Lower window.min_voting or window.min_in_office"
    )
