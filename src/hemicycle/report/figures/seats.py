"""The seating chart of the latest term, by bloc and by party."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from matplotlib.figure import SubFigure
from matplotlib.patches import Patch

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.seating import group_members, place_seats, seat_members
from hemicycle.report.content.terms import foremost, split_terms
from hemicycle.report.content.wording import shortened
from hemicycle.report.figures.style import explain_absence

SUBJECT = "seats"


def table(chamber: ChamberResults) -> pd.DataFrame:
    return seat_members(foremost(split_terms(chamber)))


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    """Members keep their seats in both charts, so that the two can be compared."""
    term = foremost(split_terms(chamber))
    seats = seat_members(term)
    if seats.empty:
        explain_absence(figure, f"No {chamber.unit} has enough votes to seat the members.")
        return
    groupings = ["bloc", "party"] if chamber.has_parties else ["bloc"]
    panels = figure.subplots(1, len(groupings), squeeze=False)[0]
    for axes, by in zip(panels, groupings, strict=True):
        _draw_seats(axes, group_members(chamber, seats, by), 2 * place_seats(len(seats))[1])
        axes.set_title(f"By {by}, {term.seated_when}", loc="center")


def _draw_seats(axes: Axes, groups: list[tuple[str, str, pd.DataFrame]], size: float) -> None:
    for _, colour, seats in groups:
        where = {"offsets": seats[["x", "y"]].to_numpy(), "offset_transform": axes.transData}
        axes.add_collection(EllipseCollection(size, size, 0, units="xy", fc=colour, **where))
    # The room below the seats is for the legend.
    axes.set(xlim=(-1.02, 1.02), ylim=(-0.65, 1.02), aspect="equal")
    axes.set_axis_off()
    n_columns = 1 + (len(groups) - 1) // 7
    axes.legend(
        [Patch(color=colour) for _, colour, _ in groups],
        [f"{shortened(name, 48 // n_columns)}: {len(seats):,}" for name, _, seats in groups],
        loc="upper center",
        bbox_to_anchor=(0.5, 0.38),
        ncols=n_columns,
        handlelength=0.8,
    ).set_in_layout(False)
