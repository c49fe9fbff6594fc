"""Recognising a bloc from one window to the next, through splits and mergers."""

from dataclasses import dataclass
from itertools import count

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

MIN_LIKENESS = 0.25
"""A bloc that is less like every known one is new."""
MEMORY = 50
"""How many blocs of a chamber are remembered: those seen last."""
RENEWAL = 0.3
"""The latest window's weight in a roster. One window's merger then leaves most of it standing."""


@dataclass
class _Roster:
    identity: int
    belonging: NDArray[np.float64]
    """By member of the chamber: from 0 to 1, or NaN if never seen while the bloc existed."""

    def renew(self, members: NDArray[np.intp], inside: NDArray[np.bool_]) -> None:
        before = self.belonging[members]
        self.belonging[members] = np.where(
            np.isnan(before), inside, before + RENEWAL * (inside - before)
        )


def identify_blocs(seats: pd.DataFrame) -> NDArray[np.int64]:
    """An identity for each row's bloc. Rows are in order of chamber and window.

    The larger part of a split or a merger carries the identity on. A bloc that was absorbed gets
    its own back when it parts again.
    """
    identities = np.empty(len(seats), np.int64)
    local = seats["bloc"].to_numpy()
    unused = count()
    for _, chamber in seats.reset_index(drop=True).groupby("chamber", sort=False, dropna=False):
        codes, everyone = pd.factorize(chamber["member"])
        rosters: list[_Roster] = []
        for positions in chamber.groupby("window_id", sort=False).indices.values():
            rows, members = chamber.index[positions], codes[positions]
            membership = np.eye(local[rows].max() + 1, dtype=bool)[local[rows]].T
            known = _match(membership, [roster.belonging[members] for roster in rosters])
            present = [
                rosters[known[bloc]]
                if bloc in known
                else _Roster(next(unused), np.full(len(everyone), np.nan))
                for bloc in range(len(membership))
            ]
            for roster, inside in zip(present, membership, strict=True):
                roster.renew(members, inside)
                identities[rows[inside]] = roster.identity
            dormant = [roster for i, roster in enumerate(rosters) if i not in known.values()]
            rosters = present + dormant[:MEMORY]
    return identities


def _match(membership: NDArray[np.bool_], rosters: list[NDArray[np.float64]]) -> dict[int, int]:
    """The roster of each bloc that has one: by Jaccard's index, over the members it has seen."""
    if not rosters:
        return {}
    belonging = np.nan_to_num(rosters)
    shared = membership @ belonging.T
    either = membership @ np.isfinite(rosters).T.astype(float) + belonging.sum(axis=1) - shared
    likeness = shared / np.maximum(either, 1)
    likeness[likeness < MIN_LIKENESS] = 0
    blocs, matches = linear_sum_assignment(likeness, maximize=True)
    return {bloc: i for bloc, i in zip(blocs, matches, strict=True) if likeness[bloc, i]}
