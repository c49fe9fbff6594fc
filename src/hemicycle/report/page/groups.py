"""A term's blocs and their wings, each with its members by name."""

from collections import Counter
from dataclasses import dataclass, field

import pandas as pd

from hemicycle.report.content.colours import PALE
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import IN_NO_BLOC, UNAFFILIATED, party_name, quoted
from hemicycle.report.page.listings import tabulate_defining, with_rollcalls
from hemicycle.report.page.tables import Table


@dataclass
class Group:
    name: str
    colour: str
    members: list[str]
    """The ids of those who are seated in it, in order of name."""
    former: list[str]
    """Those who are seated elsewhere, but were in it at other times of the term."""
    unlisted: list[str]
    """Those who were in it at other times, and have no seat."""
    makeup: str
    defining: Table | None = None
    remark: str = ""
    wings: list["Group"] = field(default_factory=list)


def list_blocs(term: TermResults) -> list[Group]:
    """The largest first, and last the members who are in none. Wings most often apart lead."""
    # Few columns, as each is copied for every wing.
    seats, spells = (
        rows.sort_values(["name", "member"])[["member", "party", "bloc", "wing"]]
        for rows in (term.seated, term["bloc_spells"])
    )
    defining = with_rollcalls(term, term["defining_rollcalls"].sort_values("rank"))
    wings = term["wings"].assign(share=lambda wings: wings["n_apart"] / wings["n_rollcalls"])
    wings = wings.sort_values("share", ascending=False, kind="stable")
    blocs = []
    for bloc, stretches in term["term_blocs"].groupby("bloc"):
        seated, all_spells = (rows[rows["bloc"] == bloc] for rows in (seats, spells))
        names = stretches.sort_values("first_rollcall")["bloc_name"]
        name = term.bloc_names[bloc]
        group = _describe(term, name, term.chamber.bloc_colours[name], seated, all_spells)
        own = defining[defining["bloc"] == bloc]
        group.defining = tabulate_defining(
            term, own[own["wing"].isna()], quoted(name), "outside the bloc"
        )
        if others := [quoted(other) for other in names.unique() if other != name]:
            group.remark = f"At other times it is named {', '.join(others)}."
        for wing in wings[wings["bloc"] == bloc].itertuples():
            of_wing = [rows[rows["wing"] == wing.wing] for rows in (seated, all_spells, own)]
            part = _describe(term, wing.wing, group.colour, *of_wing[:2])
            part.defining = tabulate_defining(
                term, of_wing[2], quoted(wing.wing), "in the rest of the bloc"
            )
            part.remark = (
                f"It broke with the rest of its bloc in {wing.n_apart:,} of the"
                f" {wing.n_rollcalls:,} roll calls in which both had a line."
            )
            group.wings.append(part)
        blocs.append(group)
    blocs.sort(key=lambda group: -len(group.members))
    outside = [rows[rows["bloc"].isna()] for rows in (seats, spells)]
    rest = _describe(term, IN_NO_BLOC, PALE, *outside)
    rest.remark = "Their ballots follow no bloc, fit two alike, or are too few to tell."
    return [*blocs, rest] if len(outside[1]) else blocs


def _describe(
    term: TermResults, name: str, colour: str, seated: pd.DataFrame, spells: pd.DataFrame
) -> Group:
    members = seated["member"].tolist()
    others = [member for member in spells["member"].unique() if member not in members]
    has_seat = set(term.seated["member"].tolist())
    former = [member for member in others if member in has_seat]
    unlisted = [member for member in others if member not in has_seat]
    parties = seated["party"].fillna(UNAFFILIATED) if term.chamber.has_parties else []
    makeup = "; ".join(f"{party_name(party)}: {n:,}" for party, n in Counter(parties).most_common())
    return Group(name, colour, members, former, unlisted, makeup)
