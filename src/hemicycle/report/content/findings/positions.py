"""What a term's map of positions is worth."""

from hemicycle.report.content.findings.finding import paragraph
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import counted, opening, party_name, percent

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
    chance = fit["median_chance"]
    median = (
        f"The likeliest median member is {fit['median_name']}, with a chance of"
        f" {percent(min(chance, _SURE))}{' or more' if chance > _SURE else ''}."
    )
    unplaced = f"{opening(counted(fit['n_unplaced'], 'member'))} voted too seldom to be placed."
    return paragraph(
        [
            f"One dimension classifies {percent(fit['correct_1d'])} of the yes and no votes in"
            f" {counted(fit['n_rollcalls'], 'contested roll call')} correctly, {second}",
            _tell_axis(term, fit["left_right"]),
            median if chance >= _LIKELY_MEDIAN else "",
            unplaced if fit["n_unplaced"] else "",
        ]
    )


def _tell_axis(term: TermResults, is_anchored: bool) -> str:
    placed = term.placed
    medians = placed.groupby("party")["dim1"].median().reindex(term.main_parties.index).dropna()
    if len(medians) < 2:
        first, last = placed["name"].iloc[[0, -1]]
        return f"The first is the main line of conflict, and runs from {first} to {last}."
    first, last = party_name(medians.idxmin()), party_name(medians.idxmax())
    meaning = (
        "It is drawn with the parties of the right on the right, but votes cannot tell ideology"
        " from support for a government"
        if is_anchored
        else "It need not be left against right, and is often government against opposition"
    )
    return (
        f"The first is the main line of conflict. Among the main parties it runs from {first} to"
        f" {last}. {meaning}. Members who oppose their party from its far wing look moderate."
    )
