"""Blocs flowing through time."""

import numpy as np
import pandas as pd
from matplotlib.collections import PolyCollection
from matplotlib.figure import SubFigure

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.streams import RIBBON_OPACITY, draw_ribbons, join_flows, stack_blocs
from hemicycle.report.figures.style import colour_legend, explain_absence, time_axis

SUBJECT = "members by bloc"


def table(chamber: ChamberResults) -> pd.DataFrame:
    """A row for each ribbon, with the bar that it leaves. The last window's bars have none."""
    bars = chamber["windows"][["window_id", "window_start"]].merge(chamber["bloc_summary"])
    names = {"from_window": "window_id", "from_bloc": "bloc", "n_members": "n_passing"}
    ribbons = chamber["bloc_flows"].rename(columns=names)
    return bars.drop(columns="attendance").merge(ribbons, "left")


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    bars, colours = stack_blocs(chamber), chamber.bloc_colours
    if bars.empty:
        explain_absence(figure, "No bloc was found.")
        return
    axes = figure.subplots()
    for name, outlines in draw_ribbons(join_flows(chamber, bars)).items():
        shapes = [np.column_stack(outline) for outline in outlines]
        axes.add_collection(PolyCollection(shapes, color=colours[name], alpha=RIBBON_OPACITY, lw=0))
    # One collection, as `bar` makes an artist of each and is slow.
    left, right = (bars["time"] + side * bars["half_width"] for side in (-1, 1))
    top, bottom = bars["top"], bars["top"] + bars["n_members"]
    corners = np.array([[left, right, right, left], [top, top, bottom, bottom]], float).T
    axes.add_collection(
        PolyCollection(list(corners), color=list(bars["bloc_name"].map(colours)), lw=0)
    )
    axes.set(ylim=(1.02 * bottom.max(), 0), yticks=[])
    time_axis(axes, chamber)
    names = bars.sort_values(["place", "bloc", "time"])["latest_name"].unique()
    colour_legend(figure, [(name, colours[name]) for name in names])
