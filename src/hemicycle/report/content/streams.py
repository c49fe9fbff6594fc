"""Blocs through time as stacked bars, joined by ribbons of the members who pass between them."""

import numpy as np
import pandas as pd

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.outlines import Outline
from hemicycle.report.content.timeline import LONG_PAUSE

RIBBON_OPACITY = 0.4

_GAP = 0.025
"""Between two blocs, as a share of the chamber."""
_BAR = 0.2
"""Half a bar's width, as a share of the time to the nearest window."""
_MAX_CURVED = 300
"""With more windows, a ribbon is too short for its curve to show."""


def stack_blocs(chamber: ChamberResults) -> pd.DataFrame:
    """`bloc_summary` with each bar's `time`, `half_width` and `top`, counted down.

    Blocs are stacked by the mean position of their members, and keyed by their `latest_name`.
    """
    windows = chamber.windows
    step = windows["time"].diff().abs()
    room = pd.concat([step, step.shift(-1), windows["stop"] - windows["start"]], axis=1).min(axis=1)
    placed = chamber["bloc_spells"].merge(chamber["positions"], on=["term", "member"])
    bars = chamber["bloc_summary"]
    bars = bars.assign(latest_name=bars["bloc_name"].map(chamber.latest_names))
    bars = (
        bars.assign(place=bars["bloc"].map(placed.groupby("bloc")["dim1"].mean()))
        .join(windows[["time", "label", "stretch"]].assign(half_width=room * _BAR), on="window_id")
        .sort_values(["time", "place", "bloc"])
    )
    slots = bars["n_members"] + _GAP * windows["n_members"].max()
    return bars.assign(top=slots.groupby(bars["window_id"]).cumsum() - slots)


def join_flows(chamber: ChamberResults, bars: pd.DataFrame) -> pd.DataFrame:
    """`bloc_flows` with the columns of the bars at both ends, and where it meets them.

    `from_edge` and `to_edge` are a ribbon's lower edge, counted down.
    """
    flows, windows = chamber["bloc_flows"], chamber.windows
    ends = bars.set_index(["window_id", "bloc"])[
        ["time", "half_width", "top", "bloc_name", "latest_name", "label"]
    ]
    for end in ("from", "to"):
        flows = flows.join(ends.add_prefix(f"{end}_"), on=[f"{end}_window", f"{end}_bloc"])
    # Nobody can be followed through a hole in the data.
    arrivals = windows["start"][flows["to_window"]].to_numpy()
    pauses = arrivals - windows["stop"][flows["from_window"]].to_numpy()
    flows = flows[(pauses < LONG_PAUSE) | (not chamber.is_dated)]
    # One order serves both ends, and no two ribbons of a bar cross.
    flows = flows.sort_values(["from_time", "from_top", "to_top"])
    for end in ("from", "to"):
        passed = flows.groupby([f"{end}_window", f"{end}_bloc"])["n_members"].cumsum()
        flows[f"{end}_edge"] = flows[f"{end}_top"] + passed
    return flows


def draw_ribbons(flows: pd.DataFrame) -> dict[str, list[Outline]]:
    """Polygons by the latest name of the bloc that they leave."""
    start = (flows["from_time"] + flows["from_half_width"]).to_numpy(float)
    stop = (flows["to_time"] - flows["to_half_width"]).to_numpy(float)
    first, last, width = (flows[c].to_numpy(float) for c in ("from_edge", "to_edge", "n_members"))
    along = np.linspace(0, 1, 9 if flows["from_window"].nunique() <= _MAX_CURVED else 2)
    times = start[:, None] + np.outer(stop - start, along)
    lower = first[:, None] + np.outer(last - first, along**2 * (3 - 2 * along))
    upper = lower - width[:, None]
    times, heights = np.hstack([times, times[:, ::-1]]), np.hstack([upper, lower[:, ::-1]])
    rows_of = flows.groupby("from_latest_name").indices
    return {name: [(times[i], heights[i]) for i in rows] for name, rows in rows_of.items()}
