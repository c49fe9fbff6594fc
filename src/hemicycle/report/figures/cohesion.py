"""Each party's cohesion over time, with the attendance that it leaves out."""

import pandas as pd
from matplotlib.figure import SubFigure

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.outlines import joined, term_lines
from hemicycle.report.content.summaries import COHESION, dated_cohesion, party_series
from hemicycle.report.figures.style import colour_legend, explain_absence, time_axis

SUBJECT = "cohesion of parties"


def table(chamber: ChamberResults) -> pd.DataFrame:
    return dated_cohesion(chamber).drop(columns=["time", "label"])


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    if not chamber.has_parties:
        explain_absence(figure, "The data names no parties.")
        return
    series, colours = party_series(chamber), chamber.parties["colour"]
    panels = figure.subplots(1, 2, sharey=True, gridspec_kw={"wspace": 0.06})
    for axes, measure in zip(panels, ("agreement_index", "attendance"), strict=True):
        for party, rows in series.items():
            axes.plot(rows["time"], rows[measure], "o", c=colours[party], ms=2.2, alpha=0.4)
            axes.plot(*joined(term_lines(rows, measure)), c=colours[party], lw=1.2)
        axes.set_title(COHESION[measure])
        time_axis(axes, chamber)
    colour_legend(figure, colours[list(series)].items())
