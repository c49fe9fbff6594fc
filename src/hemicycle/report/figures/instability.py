"""Complexity's two companions: instability over time, and the profile by depth."""

import pandas as pd
from matplotlib.figure import SubFigure
from matplotlib.ticker import MaxNLocator

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.colours import METHODS
from hemicycle.report.content.outlines import joined, trace_lines
from hemicycle.report.content.summaries import depth_profile
from hemicycle.report.figures.style import time_axis

SUBJECT = "instability and depth"


def table(chamber: ChamberResults) -> pd.DataFrame:
    """A row for each window, with its complexity at each depth."""
    depths = chamber["depths"][chamber["depths"]["method"] == "daa"]
    by_depth = depths.pivot(index="window_id", columns="depth", values="complexity")
    windows = chamber.windows[["term", "window_start", "window_end", "instability"]]
    return windows.join(by_depth.add_prefix("complexity_at_depth_")).reset_index()


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    left, right = figure.subplots(
        1, 2, sharey=True, width_ratios=[3, 2], gridspec_kw={"wspace": 0.06}
    )
    colour = METHODS["daa"]
    left.plot(*joined(trace_lines(chamber.windows, "instability")), "o-", c=colour, lw=0.8)
    left.set(title="Instability", ylim=(-0.02, 1.02))
    time_axis(left, chamber)
    profile = depth_profile(chamber)
    right.fill_between("depth", "low", "high", data=profile, color=colour, alpha=0.15, lw=0)
    right.plot(profile["depth"], profile["median"], "o-", c=colour)
    right.set(title="Raw index: median and middle 80%", xlabel="Cuts")
    right.xaxis.set_major_locator(MaxNLocator(integer=True))
