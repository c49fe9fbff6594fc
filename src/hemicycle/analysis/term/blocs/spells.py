"""Members' spells in blocs, and their passages from one spell to the next."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

MIN_CONFIDENCE = 0.8
"""A window in which a member's bloc is less sure is doubtful, and says nothing about them."""
MIN_ATTENDANCE = 0.75
"""Nor does one in which they vote less than this times as often as their bloc's median member."""


class Passage(NamedTuple):
    """All but the last are rows of the table of seats."""

    before: NDArray[np.intp]
    """The end of the old spell."""
    after: NDArray[np.intp]
    """The start of the new one."""
    earlier: int
    """A seat some windows back, since a party label may change ahead of the votes."""
    n_windows: int
    """How long the member then stayed."""


def find_passages(seats: pd.DataFrame, min_stay: int) -> Iterator[Passage]:
    """A spell is `min_stay` windows in a row in one bloc, not counting those that say nothing.

    A member's first spell may be shorter if it ends with a change of party, which bears it out.
    `seats` has a plain index and a `code` for each member.
    """
    usual = seats.groupby(["position", "bloc"])["attendance"].transform("median")
    telling = seats[
        (seats["confidence"] >= MIN_CONFIDENCE) & (seats["attendance"] >= MIN_ATTENDANCE * usual)
    ].sort_values("code", kind="stable")
    rows = telling.index.to_numpy()
    member, bloc = telling[["code", "bloc"]].to_numpy().T
    starts = np.flatnonzero(_differs(member) | _differs(bloc))
    stops = np.append(starts[1:], len(rows))[: len(starts)]

    earlier, party = _seats_back(seats, min_stay - 1), pd.factorize(seats["party"])[0]
    relabelled = party[earlier[rows[stops - 1]]] != party[np.roll(rows[starts], -1)]
    lasting = (stops - starts >= min_stay) | (_differs(member[starts]) & relabelled)
    starts, stops = starts[lasting], stops[lasting]

    # A lapse too short to be a spell does not end a stay.
    new_member, new_bloc = _differs(member[starts]), _differs(bloc[starts])
    stay = np.cumsum(new_member | new_bloc)
    stayed = np.bincount(stay, stops - starts).astype(int)
    for i in np.flatnonzero(new_bloc & ~new_member):
        before = rows[starts[i - 1] : stops[i - 1]][-min_stay:]
        after = rows[starts[i] : starts[i] + min_stay]
        yield Passage(before, after, earlier[before[-1]], stayed[stay[i]])


def _differs(values: NDArray[np.intp]) -> NDArray[np.bool_]:
    """From the value before."""
    return np.diff(values, prepend=-1) != 0


def _seats_back(seats: pd.DataFrame, steps: int) -> NDArray[np.intp]:
    """By row: the same member's row so many windows before, or else their first."""
    careers = seats.index.to_series().groupby(seats["code"])
    return careers.shift(steps).fillna(careers.transform("first")).to_numpy(np.intp)
