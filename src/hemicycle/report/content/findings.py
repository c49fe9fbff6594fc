"""What happened in a chamber, in sentences that claim no more than its tables show."""

from itertools import combinations
from math import sqrt
from typing import NamedTuple

import numpy as np
import pandas as pd

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.wording import (
    UNAFFILIATED,
    counted,
    decimal,
    listed,
    out_of,
    percent,
    spelled,
)

_SHAPELESS = 0.5
"""From this instability on, even the best classification half dissolves on resampling."""
_UNITED = 0.8
"""A party with less of its members in one bloc is divided."""
_SIZEABLE = 0.03
"""Parties with a smaller share of the seats are not singled out."""
_PARTY_LINES = (
    (0.95, "Blocs followed party lines."),
    (0.85, "Blocs largely followed party lines."),
    (0, "Blocs often cut across parties."),
)
"""By the least share of members who sit in their party's main bloc."""


class Finding(NamedTuple):
    lead: str
    evidence: str
    section: str
    """Where the page shows more."""


def headline(chamber: ChamberResults) -> str:
    n_blocs, instability = chamber.line_ups.map(len), chamber.windows["instability"]
    if _all_alike(chamber):
        return "Every member voted alike"
    if n_blocs.median() == 1 or instability.median() >= _SHAPELESS:
        always = ((n_blocs == 1) | (instability >= _SHAPELESS)).all()
        return "The votes show no firm blocs" + ("" if always else " most of the time")
    usual = len(chamber.line_ups[chamber.typical])
    share = (n_blocs == usual).mean()
    if share > 0.5:
        return f"Members {'' if share == 1 else 'mostly '}voted in {counted(usual, 'bloc')}"
    low, high = n_blocs.quantile(0.25, "lower"), n_blocs.quantile(0.75, "higher")
    return f"Members mostly voted in {spelled(low)} to {counted(high, 'bloc')}"


def list_findings(chamber: ChamberResults) -> list[Finding]:
    if _all_alike(chamber):
        evidence = "With no difference between any two members, complexity is 0 by definition."
        return [Finding("There is nothing to divide.", evidence, "complexity")]
    tellers = (_line_up, _party_lines, _changes, _movers, _complexity)
    return [finding for tell in tellers if (finding := tell(chamber))]


def _all_alike(chamber: ChamberResults) -> bool:
    return bool((chamber.windows["n_distinct"] == 0).all())


def _of_windows(chamber: ChamberResults, n: int) -> str:
    return out_of(n, len(chamber.windows), chamber.unit)


def _line_up(chamber: ChamberResults) -> Finding:
    n_blocs = chamber.line_ups.map(len)
    if n_blocs.max() == 1:
        evidence = f"No {chamber.unit} shows a division into blocs."
        return Finding("No group of members stood apart.", evidence, "blocs")
    usual = len(chamber.line_ups[chamber.typical])
    count = "were " + counted(usual, "bloc") if usual > 1 else "was no division into blocs"
    evidence = f"There {count} in {_of_windows(chamber, (n_blocs == usual).sum())}"
    if len(n_blocs) == 1:
        evidence = f"There {count} in the only {chamber.unit} with enough roll calls"
    elif n_blocs.max() > usual and (n_blocs == n_blocs.max()).sum() > 1:
        evidence += f", and never more than {spelled(n_blocs.max())}"
    elif n_blocs.max() > usual:
        evidence += f", and as many as {spelled(n_blocs.max())} in "
        evidence += chamber.windows.at[n_blocs.idxmax(), "label"]
    summary = chamber["bloc_summary"]
    divided = summary[summary["window_id"].map(n_blocs) > 1]
    return Finding(_largest_bloc(chamber, divided), f"{evidence}.", "blocs")


def _largest_bloc(chamber: ChamberResults, summary: pd.DataFrame) -> str:
    largest = summary.loc[summary.groupby("window_id", sort=False)["n_members"].idxmax()]
    names = "“" + largest["bloc_name"] + "”"
    turn = np.flatnonzero(names != names.shift())[-1]
    before, since = names.iloc[:turn], names.iloc[turn:]
    lasted = min(len(before), len(since)) >= chamber.settings.blocs.min_stay
    if lasted and (before[before != since.iloc[0]].value_counts() >= 0.75 * len(before)).any():
        when = chamber.windows.at[largest["window_id"].iloc[turn], "label"]
        return f"From {when} the largest bloc was {since.iloc[0]}, no longer {before.mode()[0]}."
    name = names.mode()[0]
    if (names == name).mean() <= 0.5:
        return "No bloc was the largest most of the time."
    size = largest.loc[names == name, "n_members"].median()
    usually = "" if turn == 0 else "usually "
    about = "about " if len(names) > 1 else ""
    return f"The largest bloc was {usually}{name}, with {about}{size:,.0f} members."


def _party_lines(chamber: ChamberResults) -> Finding | None:
    """Only windows with two or more blocs count: in the others, every party is trivially united."""
    seats = chamber["bloc_parties"]
    seats = seats[
        (seats["party"] != UNAFFILIATED) & (seats["window_id"].map(chamber.line_ups.map(len)) > 1)
    ]
    if seats["party"].nunique() < 2:
        return None
    seats = seats.assign(size=seats.groupby(["window_id", "party"])["n_members"].transform("sum"))
    homes = seats.sort_values("n_members", kind="stable").groupby(["window_id", "party"]).tail(1)
    loyal = homes["n_members"].sum() / homes["size"].sum()
    shares = homes.groupby("party")["size"].sum() / homes["size"].sum()
    homes = homes[homes["party"].map(shares) >= _SIZEABLE]

    evidence = [
        f"Where there were blocs, {percent(loyal)} of party members sat in their party’s main one."
    ]
    lead = next(words for least, words in _PARTY_LINES if loyal >= least)
    divided = homes.loc[homes["n_members"] < _UNITED * homes["size"], "party"].value_counts()
    pair, together = _closest_pair(homes)
    if 2 * together > len(chamber.windows):
        lead = "Some parties usually voted as one bloc."
        evidence.append(f"{listed(pair)} shared a bloc in {_of_windows(chamber, together)}.")
    elif (10 * divided >= len(chamber.windows)).any():
        party = divided.sort_index().idxmax()
        evidence.append(
            f"The “{party}” members were divided in {_of_windows(chamber, divided[party])}."
        )
    return Finding(lead, " ".join(evidence), "parties")


def _closest_pair(homes: pd.DataFrame) -> tuple[tuple[str, ...], int]:
    """The two parties that most often had most of their members in the same bloc."""
    majorities = homes[2 * homes["n_members"] > homes["size"]]
    bloc_of = majorities.pivot(index="window_id", columns="party", values="bloc")
    shared = {(a, b): int((bloc_of[a] == bloc_of[b]).sum()) for a, b in combinations(bloc_of, 2)}
    return max(shared.items(), key=lambda item: item[1], default=((), 0))


def _changes(chamber: ChamberResults) -> Finding | None:
    changes = chamber.changes
    if changes.empty:
        return None
    # Strengths of the two kinds are not on one scale, and members are the larger news.
    of_blocs = changes[changes["kind"] == "blocs"]
    candidates = changes if of_blocs.empty else of_blocs
    main = candidates.iloc[candidates["strength"].argmax()]
    subject = "in complexity" if of_blocs.empty else "among the blocs"
    which = (
        "One lasting change"
        if len(candidates) == 1
        else f"The largest of {counted(len(candidates), 'lasting change')}"
    )
    return Finding(f"{which} {subject} came in {main['label']}.", main["description"], "changes")


def _movers(chamber: ChamberResults) -> Finding | None:
    movers, stay = chamber["movers"], counted(chamber.settings.blocs.min_stay, chamber.unit)
    if movers.empty:
        if not chamber.could_show_moves or len(chamber.blocs) == 1:
            return None
        evidence = f"Nobody left one bloc for another and clearly stayed for {stay} or more."
        return Finding("No member was seen to change sides.", evidence, "members")
    move = movers.loc[movers["n_windows"].idxmax()]
    return Finding(
        f"{counted(movers['member'].nunique(), 'member').capitalize()} changed bloc and stayed"
        f" for {stay} or more.",
        f"{move['name']} went from the “{move['from_name']}” bloc to “{move['to_name']}” in "
        f"{chamber.calendar.at[move['window_id'], 'label']}"
        f"{', in the longest-lasting move' if len(movers) > 1 else ''}.",
        "members",
    )


def _complexity(chamber: ChamberResults) -> Finding:
    windows, values = chamber.windows, chamber.windows["complexity"]
    amount = f"{'averaged' if len(values) > 1 else 'was'} {decimal(values.mean())}"
    meaning = "a 0-to-1 score of how many different ways the members can be grouped"
    caveat = ""
    if n_shallow := int(windows["shallow"].sum()):
        caveat = (
            f" In {_of_windows(chamber, n_shallow)}, too few members differed for a full score."
        )
    if not chamber.settings.nulls.enabled:
        return Finding(f"Complexity {amount}.", f"It is {meaning}.{caveat}", "complexity")
    below = int((values < windows["null_chamber_low"]).sum())
    # By chance the count is binomial. Nothing is claimed within three standard deviations.
    n, chance = len(values), 1 / (chamber.settings.nulls.n_draws + 1)
    if below <= n * chance + 3 * sqrt(n * chance * (1 - chance)):
        lead = "Complexity alone does not tell these votes from chance."
    elif 2 * below > n:
        lead = "The divisions were clearer than chance would make them."
    else:
        lead = "At times the divisions were clearer than chance would make them."
    evidence = (
        f"Complexity, {meaning}, {amount}. It was lower than with shuffled ballots in "
        f"{_of_windows(chamber, below)}.{caveat}"
    )
    return Finding(lead, evidence, "complexity")
