"""Whether the chamber grew more or less coherent, by standardised complexity."""

import pandas as pd

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.findings.finding import Finding, paragraph
from hemicycle.report.content.summaries import term_means
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import counted, decimal, interval, listed, percent

SIGNIFICANCE = 0.05
_MIN_WINDOWS = 3
"""Fewer may show a term's opening agenda rather than the term."""


def tell_coherence(term: TermResults) -> Finding:
    means = term_means(term.chamber).dropna(subset="standardised")
    if term.name not in means.index:
        lead = f"No {term.chamber.unit} has enough divisive roll calls to measure coherence."
        return Finding("Coherence", "complexity", lead)
    mean = means.loc[term.name]
    steps = term["complexity_changes"]
    is_within = (
        steps[["earliest_window", "latest_window"]].isin(set(term.windows.index)).all(axis=1)
    )
    lead, evidence = _tell_movement(term.chamber, mean, steps[is_within])
    across = [
        f"Across terms, it {_tell_step(term.chamber, s)}." for _, s in steps[~is_within].iterrows()
    ]
    has_interval = pd.notna(mean["standardised_low"])
    doubt = f" (95% interval {interval(mean['standardised_low'], mean['standardised_high'])})"
    average = (
        f"Complexity, a 0-to-1 score that rises as members waver, averaged "
        f"{decimal(mean['standardised'])}{doubt if has_interval else ''}"
        f"{_compare_with_previous(means, term.name)}."
    )
    return Finding("Coherence", "complexity", lead, paragraph([average, evidence, *across]))


def _tell_movement(
    chamber: ChamberResults, mean: pd.Series, steps: pd.DataFrame
) -> tuple[str, str]:
    unit = chamber.unit
    if len(steps):
        step = steps.iloc[(steps["after"] - steps["before"]).abs().argmax()]
        direction = "less" if step["after"] > step["before"] else "more"
        largest = "larger" if len(steps) == 2 else "largest"
        rank = f", the {largest} of {counted(len(steps), 'lasting step')}" if len(steps) > 1 else ""
        lead = f"Voting grew {direction} coherent {_tell_when(chamber, step)}."
        return lead, f"It {_tell_size(step)}{rank}."
    if pd.isna(mean["change_p"]):
        return f"There are too few {unit}s to tell whether coherence changed.", ""
    if mean["change_p"] >= SIGNIFICANCE:
        evidence = f"The {unit}s differ no more than the luck of their roll calls explains."
        return "No change in coherence was detected within this period.", evidence
    real = f"About {percent(mean['real_share'])} of its movement is more than luck."
    ends = {"highest": mean["peak_window"], "lowest": mean["trough_window"]}
    named = [f"{end} in {_label(chamber, w)}" for end, w in ends.items() if pd.notna(w)]
    extremes = f"Complexity was {listed(named)}." if named else ""
    return "Coherence varied, with no lasting step within this period.", paragraph([real, extremes])


def describe_step(chamber: ChamberResults, step: pd.Series) -> str:
    """A row of `complexity_changes`, with its range of doubt."""
    return f"Complexity {_tell_step(chamber, step)}."


def _tell_step(chamber: ChamberResults, step: pd.Series) -> str:
    return f"{_tell_size(step)} {_tell_when(chamber, step)}"


def _tell_size(step: pd.Series) -> str:
    direction = "rose" if step["after"] > step["before"] else "fell"
    return f"{direction} from {decimal(step['before'])} to {decimal(step['after'])}"


def _tell_when(chamber: ChamberResults, step: pd.Series) -> str:
    first, last = (_label(chamber, step[f"{end}_window"]) for end in ("earliest", "latest"))
    return f"in {first}" if first == last else f"at some time between {first} and {last}"


def _compare_with_previous(means: pd.DataFrame, name: str) -> str:
    """Only at equal subsamples, and only if the intervals do not overlap."""
    number = means.index.get_loc(name)
    before, now = means.iloc[max(number - 1, 0)], means.iloc[number]
    is_brief = min(before["n_tested"], now["n_tested"]) < _MIN_WINDOWS
    if is_brief or before["subsample_members"] != now["subsample_members"]:
        return ""
    rose = now["standardised_low"] > before["standardised_high"]
    fell = now["standardised_high"] < before["standardised_low"]
    told = (
        f", {'up' if rose else 'down'} from {decimal(before['standardised'])} in term {before.name}"
    )
    return told if rose or fell else ""


def _label(chamber: ChamberResults, window_id: str) -> str:
    return chamber.calendar.at[window_id, "label"]
