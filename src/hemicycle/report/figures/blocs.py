"""Blocs flowing through time."""

import numpy as np
import pandas as pd
from matplotlib.collections import PolyCollection
from matplotlib.dates import date2num
from matplotlib.figure import SubFigure

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.streams import RIBBON_OPACITY, bloc_legend, draw_ribbons, stack_blocs
from hemicycle.report.figures.style import colour_legend, time_axis

SUBJECT = "members by bloc"


def table(chamber: ChamberResults) -> pd.DataFrame:
    """A row for each ribbon, with the bar that it leaves. The last window's bars have none."""
    bars = chamber["windows"][["window_id", "window_start"]].merge(chamber["bloc_summary"])
    names = {"from_window": "window_id", "from_bloc": "bloc", "n_members": "n_passing"}
    ribbons = chamber["bloc_flows"].rename(columns=names)
    return bars.drop(columns="attendance").merge(ribbons, "left")


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    axes = figure.subplots()
    bars = stack_blocs(chamber)
    for colour, outlines in draw_ribbons(chamber, bars).items():
        times, heights = map(np.array, zip(*outlines, strict=True))
        corners = list(np.dstack([date2num(times), heights]))
        axes.add_collection(PolyCollection(corners, color=colour, alpha=RIBBON_OPACITY, lw=0))
    # One collection, as `bar` makes an artist of each and is slow.
    left, right = (date2num(bars["time"] + side * bars["half_width"]) for side in (-1, 1))
    top, bottom = bars["top"], bars["top"] + bars["n_members"]
    corners = list(np.transpose([[left, right, right, left], [top, top, bottom, bottom]]))
    axes.add_collection(PolyCollection(corners, color=bars["colour"].tolist(), lw=0))
    axes.set(ylim=(1.02 * bottom.max(), 0), yticks=[])
    time_axis(axes, chamber)
    colour_legend(figure, bloc_legend(chamber))
