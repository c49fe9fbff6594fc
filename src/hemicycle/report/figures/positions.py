"""The map of members' positions in the latest term."""

import pandas as pd
from matplotlib.figure import SubFigure

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.seating import group_members
from hemicycle.report.content.terms import foremost, split_terms
from hemicycle.report.content.wording import AXIS_NAMES
from hemicycle.report.figures.style import colour_legend, explain_absence

SUBJECT = "positions of members"


def table(chamber: ChamberResults) -> pd.DataFrame:
    return foremost(split_terms(chamber)).placed


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    term = foremost(split_terms(chamber))
    if term.fit is None:
        explain_absence(figure, "No axis explains the votes better than chance.")
        return
    is_map, (across, up) = term.fit["n_dimensions"] > 1, AXIS_NAMES
    axes, placed = figure.subplots(), term.placed
    groups = group_members(chamber, placed, "party" if chamber.has_parties else "bloc")
    for _, colour, rows in groups:
        x, y = rows["dim1"], rows["dim2" if is_map else "rank"]
        axes.plot(x, y, "o", c=colour, ms=5 if len(placed) < 200 else 3, alpha=0.8)
        if not is_map:
            reach = 1.96 * rows["dim1_se"]
            axes.hlines(y, x - reach, x + reach, color=colour, lw=0.4)
    axes.set(title=term.period, xlabel=across, ylabel=up if is_map else "Rank")
    colour_legend(figure, [(name, colour) for name, colour, _ in groups])
