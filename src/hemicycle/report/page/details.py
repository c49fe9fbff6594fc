"""What the page shows of one window, packed so that only the window picked is ever decoded."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.ballots import VOTES
from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.seating import in_seat_order, place_seats
from hemicycle.report.content.wording import day
from hemicycle.report.page.packing import pack

MAX_CLASSIFICATIONS = 550
"""All that the default settings can generate."""
MAX_EDGES = 12_000
MAX_DIVIDES = 5
"""For each pair of blocs."""

_LEAST_BYTES = 25
"""About the least that a member takes in a packed window, which bounds how much is read."""
_MAX_WINDOWS = 400

_Columns = dict[str, NDArray]


def pack_details(chamber: ChamberResults, members: pd.DataFrame, budget: int) -> dict[int, str]:
    """Windows by their number: the typical one, and as many more, evenly spread, as fit."""
    windows = chamber.windows
    typical = windows.index.get_loc(chamber.typical)
    numbers = list(dict.fromkeys([typical, *spread_order(len(windows))]))[:_MAX_WINDOWS]
    least = windows["n_members"].to_numpy()[numbers].cumsum() * _LEAST_BYTES
    numbers = numbers[: int(np.count_nonzero(least <= budget)) or 1]
    packed: dict[int, str] = {}
    details = _describe_windows(chamber, members, windows.index[numbers].tolist())
    for number, detail in zip(numbers, details, strict=True):
        text = pack(detail)
        budget -= len(text)
        if packed and budget < 0:
            break
        packed[number] = text
    return dict(sorted(packed.items()))


def spread_order(n: int) -> list[int]:
    """0 to n - 1, in an order whose every beginning covers the range evenly."""
    return sorted(range(n), key=lambda i: f"{i:032b}"[::-1])


def _describe_windows(
    chamber: ChamberResults, members: pd.DataFrame, ids: list[str]
) -> Iterator[dict[str, Any]]:
    def read(name: str, condition: str = "") -> Callable[[str], _Columns]:
        rows = chamber.read(name, ids)
        return _arrays_by_window(rows.query(condition) if condition else rows)

    seats = chamber.read("window_members", ids)[["window_id", "position", "member"]]
    seats = seats.merge(chamber["blocs"]).merge(chamber.read("graph_members", ids))
    seats["number"] = members.index.get_indexer(seats["member"])
    seats_of = _arrays_by_window(in_seat_order(chamber, seats))
    families_of, edges_of = read("families", "method == 'daa'"), read("graph_edges")
    divides_of = read("divides", f"rank <= {MAX_DIVIDES}")
    summary_of = read("bloc_summary")
    levels = [read(name) for name in ("cores", "core_members") if chamber.settings.levels.enabled]
    place = chamber.blocs["place"].to_dict()
    for window_id in ids:
        seated, summary = seats_of(window_id), summary_of(window_id)
        places, radius = place_seats(len(seated["member"]))
        yield {
            "member": seated["number"],
            "bloc": seated["bloc_place"],
            "party": seated["party_place"],
            "confidence": seated["confidence"].round(2),
            "seats": {"places": places.round(3), "radius": radius},
            "makeup": dict(zip(map(place.get, summary["bloc"]), summary["makeup"], strict=True)),
            "family": _describe_family(families_of(window_id), seated["position"]),
            "graph": _describe_graph(seated, edges_of(window_id)),
            "divides": _describe_divides(divides_of(window_id), place),
            "cores": _describe_cores(seated, *(of(window_id) for of in levels)) if levels else [],
        }


def _arrays_by_window(table: pd.DataFrame) -> Callable[[str], _Columns]:
    """Arrays, as a frame for each window would cost more than all that is done with it."""
    rows_of = table.groupby("window_id").indices
    columns = {name: column.to_numpy() for name, column in table.drop(columns="window_id").items()}
    return lambda window_id: {
        name: column[rows_of.get(window_id, slice(0))] for name, column in columns.items()
    }


def _rows(columns: _Columns) -> Iterator[dict[str, Any]]:
    for values in zip(*(column.tolist() for column in columns.values()), strict=True):
        yield dict(zip(columns, values, strict=True))


def _describe_family(family: _Columns, positions: NDArray[np.intp]) -> dict[str, Any]:
    """Labels are in seat order, as one character for each member, counted from "0"."""
    counts = family["count"]
    kept = np.argsort(-counts, kind="stable")[:MAX_CLASSIFICATIONS]
    return {
        "labels": [
            (row[positions] + ord("0")).astype("u1").tobytes().decode()
            for row in family["labels"][kept]
        ],
        "counts": counts[kept],
        "nDistinct": len(counts),
        "nGenerated": counts.sum(),
    }


def _describe_graph(seats: _Columns, edges: _Columns) -> dict[str, Any]:
    vertex = seats["vertex"]
    firsts = np.unique(vertex, return_index=True)[1]
    ends = np.column_stack([edges["vertex_a"], edges["vertex_b"]])
    kept = np.ones(len(ends), bool)
    if len(ends) > MAX_EDGES:
        # Edges between blocs are few, and the point of the picture: they get half of the room.
        bloc_a, bloc_b = seats["bloc"][firsts][ends.T]
        for rows in (np.flatnonzero(bloc_a == bloc_b), np.flatnonzero(bloc_a != bloc_b)):
            kept[rows] = np.arange(len(rows)) % (2 * len(rows) // MAX_EDGES + 1) == 0
    return {
        "vertex": vertex,
        "places": np.column_stack([seats["x"], seats["y"]])[firsts],
        "edges": ends[kept],
        "nEdges": len(ends),
    }


def _describe_divides(divides: _Columns, place: dict[int, int]) -> list[dict[str, Any]]:
    return [
        {
            "blocs": [place[row["bloc_a"]], place[row["bloc_b"]]],
            "rollcall": row["rollcall"],
            "date": day(row["date"]),
            "title": row["title"] if pd.notna(row["title"]) else "",
            "shares": [[round(row[f"{vote}_{side}"], 3) for vote in VOTES] for side in "ab"],
            "attendance": row["mostly_attendance"],
        }
        for row in _rows(divides)
    ]


def _describe_cores(
    seats: _Columns, cores: _Columns, core_members: _Columns
) -> list[dict[str, Any]]:
    seat_of = {member: seat for seat, member in enumerate(seats["member"])}
    seat = np.array([seat_of[member] for member in core_members["member"]])
    level, core = core_members["level"], core_members["core"]
    return [
        {
            "level": row["level"],
            "makeup": row["makeup"],
            "seats": np.sort(seat[(level == row["level"]) & (core == row["core"])]),
        }
        for row in _rows(cores)
    ]
