"""A chamber's results, one term at a time: the unit of blocs, rebels, coalitions and positions."""

from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.ballots import VOTES
from hemicycle.report.content.chambers import ChamberResults

SIZEABLE = 0.03
"""Parties and blocs with a smaller share of the seats are not among the main ones."""
_FULL_HOUSE = 0.99
"""A roll call that lists a smaller share of the usual number does not stand for the chamber."""


class TermResults:
    """The rows of a chamber's tables that belong to one term."""

    def __init__(self, chamber: ChamberResults, name: str, rollcalls: pd.DataFrame) -> None:
        self.chamber, self.name, self.rollcalls = chamber, name, rollcalls
        self._tables: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            table = self.chamber[name]
            self._tables[name] = table[table["term"] == self.name]
        return self._tables[name]

    @cached_property
    def windows(self) -> pd.DataFrame:
        return self.chamber.windows[self.chamber.windows["term"] == self.name]

    @cached_property
    def bloc_changes(self) -> pd.DataFrame:
        changes = self.chamber.bloc_changes
        return changes[changes["term"] == self.name]

    @property
    def period(self) -> str:
        """Empty if there are no dates."""
        dates = self.rollcalls["date"].dropna()
        ends = [dates.min(), dates.max()] if len(dates) else []
        return " to ".join(dict.fromkeys(map(self.chamber.dates.name, ends)))

    def entitle(self, subject: str) -> str:
        """A title that still says what time it is about once the chart has been saved."""
        return f"{subject}, {self.period}" if self.period else subject

    @property
    def label(self) -> str:
        """The name with its years."""
        dates = self.rollcalls["date"].dropna()
        years = dict.fromkeys([dates.min().year, dates.max().year]) if len(dates) else {}
        span = "–".join(map(str, years))
        if self.name.replace("-", "–") in ("", span):
            return span
        return f"{self.name} ({span})" if span else self.name

    @cached_property
    def _held(self) -> pd.DataFrame:
        """The roll calls in which somebody voted. Positions in a term's tables count only these."""
        return self.rollcalls[self.rollcalls[["yes", "no", "abstain"]].any(axis=1)]

    def in_chamber(self, positions: Iterable[int]) -> NDArray[np.int64]:
        """From positions in the term to those in the chamber."""
        return self._held.index.to_numpy()[np.fromiter(positions, int) - 1]

    def when(self, position: int) -> str:
        """The moment of the term's roll call of that position, as in "on 5 June 2001"."""
        rollcall = self._held.iloc[position - 1]
        if self.chamber.is_dated:
            return self.chamber.dates.tell(rollcall["date"], rollcall["date"])
        return f"at roll call {rollcall['position']:,}"

    @cached_property
    def _seated_position(self) -> int:
        """The last roll call that lists a full house. Blocs and wings are counted as of then."""
        sizes = self._held[list(VOTES)].sum(axis=1)
        usual = sizes.tail(len(sizes) // 5 + 1).median()  # Of late, as a chamber may grow.
        return int(np.flatnonzero(sizes >= _FULL_HOUSE * usual)[-1]) + 1

    @property
    def seated_when(self) -> str:
        return self.when(self._seated_position) if len(self.windows) else ""

    @cached_property
    def seated(self) -> pd.DataFrame:
        """Those then in office, each with a `party`, `bloc`, `bloc_name` and `wing`, or nulls."""
        spells = self._current(self["bloc_spells"], "member")
        seats = spells[["member", "name", "bloc", "wing"]]
        if seats.empty:
            return seats.reindex(columns=[*seats, "party", "bloc_name"])
        listed = self.chamber.ballots_in(self._held.iloc[[self._seated_position - 1]])
        seats = seats.merge(listed[["member", "party"]].astype("str"))
        return seats.assign(bloc_name=seats["bloc"].map(self.bloc_names).astype("str"))

    @cached_property
    def main_parties(self) -> pd.Series:
        """Their seats by name, the largest first."""
        sizes = self.seated["party"].value_counts()
        return sizes[sizes >= max(SIZEABLE * len(self.seated), 2)]

    @cached_property
    def bloc_names(self) -> dict[int, str]:
        """Each bloc's name then."""
        stretches = self._current(self["term_blocs"], "bloc")
        return dict(zip(stretches["bloc"], stretches["bloc_name"], strict=True))

    @cached_property
    def placed(self) -> pd.DataFrame:
        """`positions` in the order of `dim1`, each with its `rank` and its last bloc's name."""
        spells = self["bloc_spells"].sort_values("last_rollcall", kind="stable")
        blocs = spells.drop_duplicates("member", keep="last").set_index("member")["bloc"]
        placed = self["positions"].sort_values(["dim1", "member"], ignore_index=True)
        names = placed["member"].map(blocs).map(self.bloc_names).astype("str")
        return placed.assign(bloc_name=names, rank=range(1, len(placed) + 1))

    def _current(self, spells: pd.DataFrame, of: str) -> pd.DataFrame:
        """The spell of each member or bloc that began last before the seating, or else first."""
        wait = spells["first_rollcall"] - self._seated_position
        order = pd.DataFrame({"later": wait > 0, "gap": wait.abs()}).sort_values(["later", "gap"])
        return spells.loc[order.index].drop_duplicates(of)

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
    return next((term for term in reversed(terms) if len(term.windows)), terms[-1])
