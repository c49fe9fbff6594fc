"""Who sits where in a hemicycle of radius 1."""

from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.colours import PALE
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import IN_NO_BLOC, UNAFFILIATED

_INNER = 0.42
"""The radius of the empty floor."""


@cache
def place_seats(n: int) -> tuple[NDArray[np.float64], float]:
    """Each seat's x and y, from left to right, and the radius of a seat."""
    n_rows = 1
    while (np.pi * (radii := _row_radii(n_rows)) // _spacing(n_rows)).sum() < n:
        n_rows += 1
    counts = np.diff(np.round(n * radii.cumsum() / radii.sum()).astype(int), prepend=0)
    radius = np.repeat(radii, counts)
    angle = np.concatenate([np.pi * (np.arange(count) + 0.5) / count for count in counts])
    order = np.lexsort([radius, angle.round(9)])
    places = np.column_stack([-radius * np.cos(angle), radius * np.sin(angle)])[order]
    return places.round(4), round(0.42 * _spacing(n_rows), 4)


def _spacing(n_rows: int) -> float:
    """From a seat to the next. A handful of members do not get giant seats."""
    return (1 - _INNER) / max(n_rows, 3)


def _row_radii(n_rows: int) -> NDArray[np.float64]:
    return _INNER + (1 - _INNER) * (np.arange(n_rows) + 0.5) / n_rows


def seat_members(term: TermResults) -> pd.DataFrame:
    """Those seated, from left to right, each with `dim1` and the seat's `x` and `y`.

    Blocs sit in the order of their median positions, and members by position within their bloc.
    One who has too few votes for a position sits in the middle of their bloc or party.
    """
    positions = term["positions"].set_index("member")["dim1"]
    seats = term.seated.assign(dim1=term.seated["member"].map(positions).astype(float))
    of_bloc, of_party = (seats.groupby(by)["dim1"].transform("median") for by in ("bloc", "party"))
    own = seats["dim1"].fillna(of_bloc).fillna(of_party).fillna(0)
    seats = seats.assign(own=own, group=of_bloc.fillna(own))
    seats = seats.sort_values(["group", "bloc", "own", "name", "member"])
    x, y = place_seats(len(seats))[0].T
    return seats.drop(columns=["own", "group"]).assign(x=x, y=y)


def group_members(
    chamber: ChamberResults, members: pd.DataFrame, by: str
) -> list[tuple[str, str, pd.DataFrame]]:
    """The name, colour and rows of each "bloc" or "party", in the order of their median `dim1`."""
    column, colours, rest = {
        "bloc": ("bloc_name", chamber.bloc_colours, IN_NO_BLOC),
        "party": ("party", chamber.party_colours, UNAFFILIATED),
    }[by]
    order = members.groupby(column)["dim1"].median().sort_values(kind="stable").index
    groups = [(name, colours.get(name, PALE), members[members[column] == name]) for name in order]
    others = members[members[column].isna()]
    return [*groups, (rest, PALE, others)] if len(others) else groups
