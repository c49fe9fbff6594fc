"""Lasting changes of bloc, whether of one member or of many, and who else they involve."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.term.blocs.spells import find_passages

_AWAY = -1
_COUNTS = ["n_windows", "n_left", "n_joined", "n_along", "n_chamber"]


def find_shifts(seats: pd.DataFrame, min_stay: int) -> pd.DataFrame:
    """A row for each member's passage from a spell in one bloc to a spell in another.

    Who the member left, joined and went along with tells a move from a split or a merger, whatever
    the blocs are called. `seats` is in order of chamber and window; windows do not overlap.
    """
    seats = seats.reset_index(drop=True)
    seats["position"] = pd.factorize(seats["window_id"])[0]
    seats["code"] = seats.groupby(["chamber", "member"], dropna=False).ngroup()
    seats["n_party"] = seats.groupby(["position", "party"])["member"].transform("size")
    passages = list(find_passages(seats, min_stay))

    def seated(rows: list[int]) -> pd.DataFrame:
        return seats.iloc[rows].reset_index(drop=True)

    before = seated([passage.before[-1] for passage in passages])
    after = seated([passage.after[0] for passage in passages])
    shifts = after[["position", "member", "name", "window_id", "window_start"]].assign(
        from_bloc=before["bloc"],
        from_name=before["bloc_name"],
        to_bloc=after["bloc"],
        to_name=after["bloc_name"],
        party_before=seated([passage.earlier for passage in passages])["party"],
        party_after=seated([passage.after[-1] for passage in passages])["party"],
        n_party=before["n_party"],
    )
    company = _Company(seats)
    counts = [(p.n_windows, *company.compare(p.before, p.after)) for p in passages]
    shifts[_COUNTS] = np.array(counts, np.int64).reshape(-1, len(_COUNTS))
    return shifts.sort_values(["position", "from_bloc", "to_bloc", "member"], ignore_index=True)


class _Company:
    """Who sat with whom, window by window."""

    def __init__(self, seats: pd.DataFrame) -> None:
        self._position, self._code, self._bloc = seats[["position", "code", "bloc"]].to_numpy().T
        by_member = seats.sort_values("code", kind="stable").groupby("position")
        self._rows_of = {position: rows.to_numpy() for position, rows in by_member.groups.items()}

    def compare(self, before: NDArray, after: NDArray) -> tuple[int, int, int, int]:
        """How many others a member left, joined and went along with, and the chamber's size.

        Each must hold in all of the windows, so one that merges two blocs changes nothing.
        """
        everyone = self._code[self._rows_of[self._position[after[0]]]]
        with_before, away_before = self._always(before, everyone)
        with_after, away_after = self._always(after, everyone)
        left, joined = with_before & away_after, away_before & with_after
        return left.sum(), joined.sum(), (with_before & with_after).sum() - 1, len(everyone)

    def _always(self, rows: NDArray, members: NDArray) -> tuple[NDArray, NDArray]:
        """Which `members` share the bloc of `rows` whenever they are there, and which never do."""
        blocs = np.array([self._blocs_in(self._position[row], members) for row in rows])
        together = blocs == self._bloc[rows, None]
        ever_with, ever_apart = together.any(axis=0), (~together & (blocs != _AWAY)).any(axis=0)
        return ever_with & ~ever_apart, ever_apart & ~ever_with

    def _blocs_in(self, position: int, members: NDArray) -> NDArray:
        rows = self._rows_of[position]
        found = rows[np.searchsorted(self._code[rows], members).clip(max=len(rows) - 1)]
        return np.where(self._code[found] == members, self._bloc[found], _AWAY)
