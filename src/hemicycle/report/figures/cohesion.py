"""Each party's cohesion over time, with the attendance that it leaves out."""

import pandas as pd
from matplotlib.figure import SubFigure

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.outlines import joined, trace_lines
from hemicycle.report.content.summaries import COHESION, by_party, party_cohesion
from hemicycle.report.figures.style import colour_legend, explain_absence, time_axis

SUBJECT = "cohesion of parties"

_MAX_PARTIES = 10


def table(chamber: ChamberResults) -> pd.DataFrame:
    windows = chamber["windows"][["window_id", "term", "window_start", "window_end"]]
    return windows.merge(chamber["cohesion"])


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    parties = by_party(chamber, party_cohesion(chamber))
    if not parties:
        explain_absence(figure, "The data names no parties.")
        return
    panels = figure.subplots(1, 2, sharey=True, gridspec_kw={"wspace": 0.06})
    some = f", {_MAX_PARTIES} largest of {len(parties)}" if parties[_MAX_PARTIES:] else ""
    for axes, measure in zip(panels, ("agreement_index", "attendance"), strict=True):
        for _, colour, rows in parties[:_MAX_PARTIES]:
            axes.plot(*joined(trace_lines(rows, measure)), "o-", c=colour, lw=0.9, ms=2)
        axes.set_title(COHESION[measure] + some)
        time_axis(axes, chamber)
    colour_legend(figure, [(party, colour) for party, colour, _ in parties[:_MAX_PARTIES]])
