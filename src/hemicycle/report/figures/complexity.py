"""Raw and smoothed complexity, with K-means beside it."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import date2num
from matplotlib.figure import SubFigure

from hemicycle.report.content import palette
from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.outlines import joined, term_bands, term_lines, term_means
from hemicycle.report.content.wording import METHOD_NAMES, NULL_NAMES, shortened
from hemicycle.report.figures.style import time_axis

SUBJECT = "complexity of the votes"


def table(chamber: ChamberResults) -> pd.DataFrame:
    means = chamber["terms"][["term", "method", "complexity"]]
    return chamber["complexity"].merge(means.rename(columns={"complexity": "term_mean"}), "left")


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    left, right = figure.subplots(
        1, 2, sharey=True, width_ratios=[3, 2], gridspec_kw={"wspace": 0.06}
    )
    for axes, method in ((left, "daa"), (right, "kmeans")):
        _draw_series(axes, chamber, method)
    for null, colour in palette.NULLS.items():
        if bands := term_bands(chamber.windows, null):
            corners = [part for band in bands for part in band]
            fills = left.fill(*corners, color=colour, alpha=palette.NULL_OPACITY, lw=0, zorder=1)
            fills[0].set_label(NULL_NAMES[null])
    _mark_dates(left, chamber)
    left.set(ylim=(0, 1.02), ylabel="Distinct / all classifications")
    figure.legend(*left.get_legend_handles_labels(), loc="outside lower center", ncols=6)


def _draw_series(axes: Axes, chamber: ChamberResults, method: str) -> None:
    rows, colour = chamber.series(method), palette.METHODS[method]
    axes.plot(rows["time"], rows["complexity"], "o", c=colour, alpha=0.6, label="Raw")
    axes.plot(*joined(term_lines(rows, "complexity_smooth")), c=colour, label="Smoothed")
    axes.plot(*joined(term_means(chamber.terms(method))), "--", c=colour, lw=0.7, label="Term mean")
    axes.set_title(METHOD_NAMES[method])
    time_axis(axes, chamber)


def _mark_dates(axes: Axes, chamber: ChamberResults) -> None:
    for i, start in enumerate(chamber.changes["start"].unique()):
        axes.axvline(start, c=palette.INK, lw=0.6, ls="-.", label=None if i else "Change")
    along = {"rotation": 90, "ha": "right", "va": "top", "size": 6.5, "color": palette.MUTED}
    for event in chamber.events:
        limits = [*axes.get_xlim(), date2num(event["date"])]
        axes.set_xlim(min(limits), max(limits))
        axes.axvline(event["date"], c=palette.MUTED, lw=0.6, ls=":")
        axes.text(event["date"], 0.99, shortened(event["label"], 28), along)
