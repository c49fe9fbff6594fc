"""A chamber's results, one term at a time: the unit of blocs, rebels, coalitions and positions."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.report.content.chambers import ChamberResults

_FULL_HOUSE = 0.97
"""A window with a smaller share of the usual number of members does not stand for the chamber."""


class TermResults:
    """The rows of a chamber's tables that belong to one term."""

    def __init__(self, chamber: ChamberResults, name: str, rollcalls: pd.DataFrame) -> None:
        self.chamber, self.name, self.rollcalls = chamber, name, rollcalls

    def __getitem__(self, name: str) -> pd.DataFrame:
        table = self.chamber[name]
        return table[table["term"] == self.name]

    @cached_property
    def windows(self) -> pd.DataFrame:
        return self.chamber.windows[self.chamber.windows["term"] == self.name]

    @cached_property
    def changes(self) -> pd.DataFrame:
        return self.chamber.changes[self.chamber.changes["term"] == self.name]

    @property
    def period(self) -> str:
        """Empty if there are no dates."""
        dates = self.rollcalls["date"].dropna()
        ends = [dates.min(), dates.max()] if len(dates) else []
        return " to ".join(dict.fromkeys(map(self.chamber.name_date, ends)))

    @property
    def label(self) -> str:
        """The name with its years."""
        dates = self.rollcalls["date"].dropna()
        years = dict.fromkeys([dates.min().year, dates.max().year]) if len(dates) else {}
        span = "–".join(map(str, years))
        return f"{self.name} ({span})" if self.name and span else self.name or span

    def in_chamber(self, positions: Iterable[int]) -> NDArray[np.int64]:
        """From positions as a term's tables count them, skipping roll calls without a vote."""
        is_held = self.rollcalls[["yes", "no", "abstain"]].any(axis=1)
        return self.rollcalls.index[is_held].to_numpy()[np.fromiter(positions, int) - 1]

    def when(self, position: int) -> str:
        """The moment of the term's roll call of that position, as in "on 5 June 2001"."""
        rollcall = self.rollcalls.loc[self.in_chamber([position])[0]]
        if self.chamber.is_dated:
            named = self.chamber.name_date(rollcall["date"])
            return f"{'on' if named[0].isdigit() else 'in'} {named}"
        return f"at roll call {rollcall['position']:,}"

    @cached_property
    def seated_window(self) -> str | None:
        """The latest well-attended window. All counts of blocs and wings are as of then."""
        sizes = self.windows["n_members"]
        return next(iter(sizes.index[sizes >= _FULL_HOUSE * sizes.median()][::-1]), None)

    @property
    def seated_when(self) -> str:
        return self.chamber.calendar.at[self.seated_window, "label"] if self.seated_window else ""

    @cached_property
    def seated(self) -> pd.DataFrame:
        """The members of that window, each with a `party`, `bloc_name` and `wing` or null."""
        blocs = self.chamber["blocs"]
        return blocs[blocs["window_id"] == self.seated_window]

    @cached_property
    def bloc_names(self) -> dict[int, str]:
        """Each bloc's name in that window, or else its last."""
        rows = pd.concat([self["term_blocs"].sort_values("first_rollcall"), self.seated])
        return rows.groupby("bloc")["bloc_name"].last().to_dict()

    @cached_property
    def fit(self) -> pd.Series | None:
        """The row of `position_fit`, if the positions tell more than chance."""
        fit = self["position_fit"]
        return fit.iloc[0] if len(fit) and fit["n_dimensions"].iloc[0] > 0 else None


def split_terms(chamber: ChamberResults) -> list[TermResults]:
    """In order of time."""
    terms = chamber.rollcalls.groupby("term", sort=False)
    return [TermResults(chamber, name, rollcalls) for name, rollcalls in terms]


def foremost(terms: list[TermResults]) -> TermResults:
    """The one to show first: the latest that has been analysed."""
    return next((term for term in reversed(terms) if term.seated_window), terms[-1])
