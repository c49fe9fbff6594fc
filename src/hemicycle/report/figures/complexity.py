"""Standardised complexity with its intervals and null bands, and K-means beside it."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure

from hemicycle.report.content import colours
from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.outlines import joined, trace_bands, trace_lines, trace_term_means
from hemicycle.report.content.summaries import term_means
from hemicycle.report.content.wording import METHOD_NAMES, NULL_NAMES, opening, shortened
from hemicycle.report.figures.style import explain_absence, time_axis

SUBJECT = "standardised complexity"


def table(chamber: ChamberResults, column: str = "standardised") -> pd.DataFrame:
    means = chamber["terms"][["term", "method", column]]
    return chamber["complexity"].merge(means.rename(columns={column: "term_mean"}), "left")


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    if chamber.windows["standardised"].isna().all():
        explain_absence(figure, f"No {chamber.unit} has enough divisive roll calls.")
        return
    panels = draw_series(figure, chamber, "standardised")
    for method, axes in panels.items():
        rows, colour = chamber.series(method), colours.METHODS[method]
        ends = rows["standardised_low"], rows["standardised_high"]
        axes.vlines(rows["time"], *ends, color=colour, lw=0.5, alpha=0.5, label="95% interval")
        _fill(axes, rows, "standardised_smooth", colour, None)
    for null, colour in colours.NULLS.items():
        _fill(panels["daa"], chamber.windows, f"null_{null}", colour, NULL_NAMES[null])
    starts = chamber.calendar.loc[chamber["complexity_changes"]["window_id"], "start"]
    for i, start in enumerate(starts):
        panels["daa"].axvline(start, c=colours.INK, lw=0.6, ls="-.", label=None if i else "Change")
    figure.legend(*panels["daa"].get_legend_handles_labels(), loc="outside lower center", ncols=4)


def draw_series(figure: SubFigure, chamber: ChamberResults, column: str) -> dict[str, Axes]:
    """A panel for each method, with points, a smoothed line and the means of terms."""
    pair = figure.subplots(1, 2, sharey=True, width_ratios=[3, 2], gridspec_kw={"wspace": 0.06})
    panels = dict(zip(colours.METHODS, pair, strict=True))
    for method, axes in panels.items():
        rows, colour = chamber.series(method), colours.METHODS[method]
        means = trace_term_means(rows, term_means(chamber, method)[column])
        axes.plot(rows["time"], rows[column], "o", c=colour, alpha=0.6, label=opening(chamber.unit))
        axes.plot(*joined(trace_lines(rows, f"{column}_smooth")), c=colour, label="Smoothed")
        axes.plot(*joined(means), "--", c=colour, lw=0.7, label="Term mean")
        axes.set_title(METHOD_NAMES[method])
        time_axis(axes, chamber)
    along = {"rotation": 90, "ha": "right", "va": "top", "size": 6.5, "color": colours.MUTED}
    for event in chamber.events:
        pair[0].axvline(event["time"], c=colours.MUTED, lw=0.6, ls=":")
        pair[0].text(event["time"], 0.99, shortened(event["label"], 28), along)
    pair[0].set(ylim=(0, 1.02), ylabel="Distinct / all classifications")
    return panels


def _fill(axes: Axes, rows: pd.DataFrame, stem: str, colour: str, label: str | None) -> None:
    if bands := trace_bands(rows, stem):
        corners = [part for band in bands for part in band]
        fills = axes.fill(*corners, color=colour, alpha=colours.BAND_OPACITY, lw=0, zorder=1)
        fills[0].set_label(label)
