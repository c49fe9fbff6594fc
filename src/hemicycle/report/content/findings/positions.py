"""What a term's map of positions is worth."""

from hemicycle.report.content.findings.finding import paragraph
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import counted, opening, percent

_LIKELY_MEDIAN = 0.2
"""With a smaller chance of really being the median, nobody is named as such."""
_SURE = 0.99


def tell_positions(term: TermResults) -> str:
    if (fit := term.fit) is None:
        return (
            "No map is drawn: the votes are too few, or no axis explains them better than chance."
        )
    second = (
        f"and two {percent(fit['correct_2d'])}."
        if fit["n_dimensions"] > 1
        else "and a second adds no more than chance would."
    )
    axis = (
        "The first runs from left to right, as anchored by the parties named in the settings."
        if fit["left_right"]
        else "The first is the main line of conflict. It need not be left against right, and is"
        " often government against opposition."
    )
    chance = fit["median_chance"]
    doubt = (
        f"with a chance of {percent(chance)} given the errors"
        if chance < _SURE
        else "all but surely"
    )
    median = f"The median member on it is {fit['median_name']}, {doubt}."
    unplaced = f"{opening(counted(fit['n_unplaced'], 'member'))} voted too seldom to be placed."
    return paragraph(
        [
            f"One dimension classifies {percent(fit['correct_1d'])} of the yes and no votes in"
            f" {counted(fit['n_rollcalls'], 'contested roll call')} correctly, {second}",
            axis,
            median if chance >= _LIKELY_MEDIAN else "",
            unplaced if fit["n_unplaced"] else "",
        ]
    )
