"""Who sits where in a hemicycle of radius 1."""

from functools import cache

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.wording import UNAFFILIATED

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


def in_seat_order(chamber: ChamberResults, members: pd.DataFrame) -> pd.DataFrame:
    """Rows of `blocs`, by bloc and then by party, with the `bloc_place` and `party_place`."""
    members = members.fillna({"party": UNAFFILIATED})
    return members.assign(
        bloc_place=members["bloc"].map(chamber.blocs["place"]),
        party_place=members["party"].map(chamber.parties["place"]),
    ).sort_values(["bloc_place", "party_place", "name", "member"])


def typical_seating(chamber: ChamberResults) -> pd.DataFrame:
    """The members of the typical window, each with the seat's `x`, `y` and `colour`."""
    blocs = chamber["blocs"]
    seats = in_seat_order(chamber, blocs[blocs["window_id"] == chamber.typical])
    x, y = place_seats(len(seats))[0].T
    return seats.assign(x=x, y=y, colour=seats["bloc"].map(chamber.blocs["colour"]))
