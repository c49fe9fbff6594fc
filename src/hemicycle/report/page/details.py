"""The workings of one window, packed so that only the window picked is ever decoded."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.colours import PALE
from hemicycle.report.content.wording import IN_NO_BLOC, counted, decimal
from hemicycle.report.page.packing import pack

MAX_CLASSIFICATIONS = 550
"""All that the default settings can generate."""
MAX_EDGES = 12_000
MAX_WINDOWS = 120

_Columns = dict[str, NDArray]


def pack_details(
    chamber: ChamberResults, windows: Sequence[str], first: str, budget: int
) -> dict[str, str]:
    """By id, in order of time: the `first` window, and as many more, evenly spread, as fit."""
    ids = list(dict.fromkeys([first, *(windows[i] for i in spread_order(len(windows)))]))
    packed: dict[str, str] = {}
    for window_id, detail in _describe_windows(chamber, ids[:MAX_WINDOWS]):
        text = pack(detail)
        budget -= len(text)
        if packed and budget < 0:
            break
        packed[window_id] = text
    return {window_id: packed[window_id] for window_id in windows if window_id in packed}


def spread_order(n: int) -> list[int]:
    """0 to n - 1, in an order whose every beginning covers the range evenly."""
    return sorted(range(n), key=lambda i: f"{i:032b}"[::-1])


def _describe_windows(
    chamber: ChamberResults, ids: list[str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    def read(name: str) -> pd.DataFrame:
        return chamber.results.select(name, "window_id", ids)

    seats = read("window_members")[["window_id", "position", "member"]].merge(read("graph_members"))
    seats = seats.merge(read("blocs")[["window_id", "member", "bloc_name"]], "left")
    seats_of = _arrays_by_window(seats.fillna({"bloc_name": IN_NO_BLOC}).sort_values("position"))
    families_of = _arrays_by_window(read("families").query("method == 'daa'"))
    edges_of = _arrays_by_window(read("graph_edges"))
    core_tables = ("cores", "core_members") if chamber.settings.levels.enabled else ()
    cores = [_arrays_by_window(read(name)) for name in core_tables]
    for window_id in ids:
        seated, window = seats_of(window_id), chamber.windows.loc[window_id]
        yield (
            window_id,
            {
                "label": window["label"],
                "facts": f"{window['n_members']:,} members, {window['n_rollcalls']:,} roll calls,"
                f" raw index {decimal(window['complexity'])},"
                f" instability {decimal(window['instability'])}",
                "members": seated["member"],
                "blocs": _describe_blocs(chamber, seated["bloc_name"]),
                "family": _describe_family(families_of(window_id)),
                "graph": _describe_graph(seated, edges_of(window_id)),
                "cores": _describe_cores(seated, *(of(window_id) for of in cores)) if cores else [],
            },
        )


def _arrays_by_window(table: pd.DataFrame) -> Callable[[str], _Columns]:
    """Arrays, as a frame for each window would cost more than all that is done with it."""
    rows_of = table.groupby("window_id").indices
    columns = {name: column.to_numpy() for name, column in table.drop(columns="window_id").items()}
    return lambda window_id: {
        name: column[rows_of.get(window_id, slice(0))] for name, column in columns.items()
    }


def _describe_blocs(chamber: ChamberResults, names: NDArray) -> dict[str, Any]:
    groups = [
        {"name": name, "colour": colour, "seats": seats}
        for name, colour in (chamber.bloc_colours | {IN_NO_BLOC: PALE}).items()
        if len(seats := np.flatnonzero(names == name))
    ]
    return {"title": "Bloc", "groups": groups}


def _describe_family(family: _Columns) -> dict[str, Any]:
    """Labels are one character for each member, counted from "0"."""
    counts = family["count"]
    kept = np.argsort(-counts, kind="stable")[:MAX_CLASSIFICATIONS]
    return {
        "labels": [
            (np.asarray(row, "u1") + ord("0")).tobytes().decode() for row in family["labels"][kept]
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
        bloc_a, bloc_b = seats["bloc_name"][firsts][ends.T]
        for rows in (np.flatnonzero(bloc_a == bloc_b), np.flatnonzero(bloc_a != bloc_b)):
            kept[rows] = np.arange(len(rows)) % (2 * len(rows) // MAX_EDGES + 1) == 0
    return {
        "vertex": vertex,
        "places": np.column_stack([seats["x"], seats["y"]])[firsts].astype(float).round(3),
        "edges": ends[kept],
        "nEdges": len(ends),
    }


def _describe_cores(seats: _Columns, cores: _Columns, members: _Columns) -> list[dict[str, Any]]:
    seat = pd.Index(seats["member"]).get_indexer(members["member"])
    return [
        {
            "name": f"Differing on at most {counted(n, 'roll call')}" if n else "Never differing",
            "seats": np.sort(seat[(members["level"] == n) & (members["core"] == core)]),
        }
        for n, core in zip(cores["level"], cores["core"], strict=True)
    ]
