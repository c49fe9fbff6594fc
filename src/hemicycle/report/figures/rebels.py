"""The members who most often voted against their party in the latest term."""

import pandas as pd
from matplotlib.figure import SubFigure

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.summaries import by_party, leading_rebels
from hemicycle.report.content.terms import foremost, split_terms
from hemicycle.report.content.wording import percent, shortened
from hemicycle.report.figures.style import colour_legend, explain_absence

SUBJECT = "the most frequent rebels"

_N_SHOWN = 15


def table(chamber: ChamberResults) -> pd.DataFrame:
    return leading_rebels(foremost(split_terms(chamber))).query("n_rebellions > 0").head(_N_SHOWN)


def draw(figure: SubFigure, chamber: ChamberResults) -> None:
    rebels = table(chamber)
    if rebels.empty:
        explain_absence(figure, "Nobody voted against a party’s line.")
        return
    axes, places = figure.subplots(), range(len(rebels))
    colours = rebels["party"].map(chamber.party_colours)
    bars = axes.barh(places, rebels["n_rebellions"], 0.7, color=list(colours))
    told = [f"{row.n_rebellions:,} ({percent(row.rebellion_rate)})" for row in rebels.itertuples()]
    axes.bar_label(bars, told, padding=3, size=6.5)
    axes.set_yticks(places, [shortened(name, 36) for name in rebels["name"]])
    axes.set(xlim=(0, 1.15 * rebels["n_rebellions"].max()), ylim=(_N_SHOWN - 0.5, -0.5), xticks=[])
    axes.set_title(foremost(split_terms(chamber)).entitle("Votes against the party’s line"))
    axes.grid(visible=False)
    axes.spines["bottom"].set_visible(False)
    colour_legend(figure, [(party, colour) for party, colour, _ in by_party(chamber, rebels)])
