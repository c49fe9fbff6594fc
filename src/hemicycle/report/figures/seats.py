"""The seating chart of a typical window, by bloc and by party."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from matplotlib.figure import SubFigure
from matplotlib.patches import Patch

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.palette import HUES
from hemicycle.report.content.seating import place_seats, typical_seating
from hemicycle.report.content.wording import shortened

SUBJECT = "a typical window"


def table(chamber: ChamberResults) -> pd.DataFrame:
    return typical_seating(chamber)[[*chamber["blocs"].columns, "x", "y"]]


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    """Members keep their seats in both charts, so that the two can be compared."""
    seats, label = typical_seating(chamber), chamber.windows.at[chamber.typical, "label"]
    groupings = {"bloc": chamber.blocs} | (
        {"party": chamber.parties} if chamber.has_parties else {}
    )
    panels = figure.subplots(1, len(groupings), squeeze=False)[0]
    for axes, (column, groups) in zip(panels, groupings.items(), strict=True):
        _draw_seats(axes, seats, seats[column], groups)
        axes.set_title(f"{label}, by {column}", loc="center")


def _draw_seats(axes: Axes, seats: pd.DataFrame, group_of: pd.Series, groups: pd.DataFrame) -> None:
    size = 2 * place_seats(len(seats))[1]
    where = {"offsets": seats[["x", "y"]].to_numpy(), "offset_transform": axes.transData}
    colours = group_of.map(groups["colour"]).tolist()
    axes.add_collection(EllipseCollection(size, size, 0, units="xy", fc=colours, **where))
    # The room below the seats is for the legend.
    axes.set(xlim=(-1.02, 1.02), ylim=(-0.55, 1.02), aspect="equal")
    axes.set_axis_off()
    shown = groups.join(group_of.value_counts().head(len(HUES)), how="inner").sort_values("place")
    n_columns = 1 if len(shown) <= 5 else 2
    axes.legend(
        [Patch(color=colour) for colour in shown["colour"]],
        [f"{shortened(g.name, 48 // n_columns)}: {g.count:,}" for g in shown.itertuples()],
        loc="upper center",
        bbox_to_anchor=(0.5, 0.33),
        ncols=n_columns,
        handlelength=0.8,
    ).set_in_layout(False)
