"""The DAA against K-means, at the same number of classes."""

from matplotlib.figure import SubFigure
from matplotlib.ticker import MaxNLocator

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.colours import METHODS
from hemicycle.report.content.summaries import COMPARISON, compare_methods
from hemicycle.report.content.wording import METHOD_NAMES
from hemicycle.report.figures.style import colour_legend, explain_absence

SUBJECT = "the DAA against K-means"

table = compare_methods


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    means = compare_methods(chamber)
    measures = [measure for measure in COMPARISON if measure in means]
    if not measures:
        explain_absence(figure, "Every member voted alike, so there are no classes to compare.")
        return
    panels = figure.subplots(1, len(measures), squeeze=False)[0]
    for axes, measure in zip(panels, measures, strict=True):
        for method, rows in means.groupby("method"):
            axes.plot(rows["n_classes"], rows[measure], "o-", c=METHODS[method])
        is_index = measure.startswith("ari")
        axes.set(title=COMPARISON[measure], xlabel="Classes")
        axes.set_ylim(min(means[measure].min(), 0), 1.03 if is_index else None)
        axes.set_ylabel("Adjusted Rand index" if is_index else "")
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    colour_legend(figure, [(METHOD_NAMES[method], colour) for method, colour in METHODS.items()])
