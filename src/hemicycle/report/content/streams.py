"""Blocs through time as stacked bars, joined by ribbons of the members who pass between them."""

import numpy as np
import pandas as pd

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.outlines import Outline
from hemicycle.report.content.palette import GREYS, HUES
from hemicycle.report.content.wording import counted

RIBBON_OPACITY = 0.4

_GAP = 0.025
"""Between two blocs, as a share of the chamber."""
_BAR = 0.2
"""Half a bar's width, as a share of the time to the nearest window."""
_MAX_CURVED = 300
"""With more windows, a ribbon is too short for its curve to show."""


def stack_blocs(chamber: ChamberResults) -> pd.DataFrame:
    """`bloc_summary` with each bar's `time`, `half_width`, `colour` and `top`, counted down."""
    windows = chamber.windows
    step = windows["time"].diff().abs()
    room = pd.concat([step, step.shift(-1), windows["stop"] - windows["start"]], axis=1).min(axis=1)
    bars = (
        chamber["bloc_summary"]
        .join(windows[["time", "label"]].assign(half_width=room * _BAR), on="window_id")
        .join(chamber.blocs[["place", "colour"]], on="bloc")
        .sort_values(["time", "place"])
    )
    slots = bars["n_members"] + _GAP * windows["n_members"].max()
    return bars.assign(top=slots.groupby(bars["window_id"]).cumsum() - slots)


def draw_ribbons(chamber: ChamberResults, bars: pd.DataFrame) -> dict[str, list[Outline]]:
    """Polygons by colour, which is that of the bloc they leave."""
    flows = chamber["bloc_flows"]
    columns = bars.set_index(["window_id", "bloc"])[["time", "half_width", "top", "colour"]]
    for end in ("from", "to"):
        flows = flows.join(columns.add_prefix(f"{end}_"), on=[f"{end}_window", f"{end}_bloc"])
    # One order serves both ends, and no two ribbons of a bar cross.
    flows = flows.sort_values(["from_time", "from_top", "to_top"])
    width = flows["n_members"]
    first, last = (
        (
            flows[f"{end}_top"]
            + width.groupby([flows[f"{end}_window"], flows[f"{end}_bloc"]]).cumsum()
        )
        for end in ("from", "to")
    )
    start = (flows["from_time"] + flows["from_half_width"]).to_numpy("datetime64[s]")
    stop = (flows["to_time"] - flows["to_half_width"]).to_numpy("datetime64[s]")

    along = np.linspace(0, 1, 9 if len(chamber.windows) <= _MAX_CURVED else 2)
    times = start[:, None] + np.outer(stop - start, along)
    lower = first.to_numpy()[:, None] + np.outer(last - first, along**2 * (3 - 2 * along))
    upper = lower - width.to_numpy()[:, None]
    times, heights = np.hstack([times, times[:, ::-1]]), np.hstack([upper, lower[:, ::-1]])
    rows_of = flows.groupby("from_colour").indices
    return {colour: [(times[i], heights[i]) for i in rows] for colour, rows in rows_of.items()}


def bloc_legend(chamber: ChamberResults) -> list[tuple[str, str]]:
    """Names and colours, from the top of the stack down."""
    main = chamber.blocs.head(len(HUES)).sort_values("place")
    legend = list(zip(main["name"], main["colour"], strict=True))
    if n_others := len(chamber.blocs) - len(main):
        legend.append((counted(n_others, "lesser bloc").capitalize(), GREYS[0]))
    return legend
