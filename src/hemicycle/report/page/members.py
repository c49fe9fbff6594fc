"""What the page knows of each member, for the search and the cards."""

from collections.abc import Iterable, Sequence
from typing import Any

import pandas as pd
from anyascii import anyascii

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import IN_NO_BLOC, UNAFFILIATED
from hemicycle.report.page.ballots import TermBallots
from hemicycle.report.page.tables import (
    BLOC,
    MEMBER,
    PARTY,
    WING,
    Table,
    moment_column,
    tabulate,
)


class Roster:
    """Everyone who was in office in some of a chamber's terms."""

    def __init__(self, chamber: ChamberResults, ballots: Sequence[TermBallots]) -> None:
        self.chamber, self.terms = chamber, [each.term for each in ballots]
        self.party_spells = pd.concat(
            _with_moments(each.term, each.party_spells) for each in ballots
        ).fillna({"party": UNAFFILIATED})
        self.bloc_spells = pd.concat(map(_list_bloc_spells, self.terms))
        members = chamber.results["members"]
        members = members[members["member"].isin(self.party_spells["member"])]
        self.members = members.sort_values(["name", "member"]).set_index("member")
        self._dates = {
            "since": moment_column(chamber, "From"),
            "until": moment_column(chamber, "To"),
        }

    def tabulate(self) -> Table:
        """Each member's last party and bloc."""
        parties, blocs = self.party_spells, self.bloc_spells
        served = parties.groupby("member").agg(
            since=("since", "first"), until=("until", "last"), party=("party", "last")
        )
        last = blocs.drop_duplicates("member", keep="last").set_index("member")
        rows = self.members[[]].join([served, last[["bloc_name", "wing"]]]).reset_index()
        party = {"party": PARTY} if self.chamber.has_parties else {}
        return tabulate(
            "Members", rows, member=MEMBER, **party, bloc_name=BLOC, wing=WING, **self._dates
        )

    def describe(self) -> dict[str, Any]:
        """What cards.js needs."""
        spells = self.party_spells
        changes: dict[str, list[tuple[int, str]]] = {}
        for member, first, party in spells[["member", "first", "party"]].itertuples(index=False):
            changes.setdefault(member, []).append((first, party))
        attributes = self.members.drop(columns="name").to_dict("index")
        names = self.members["name"]
        return {
            "names": list(names.items()),
            "memberFacts": [(id_, _list_facts(id_, attributes[id_])) for id_ in names.index],
            "partySpells": list(changes.items()),
            "memberTables": self._tabulate_careers(),
            "spellings": spell_plainly([*names, *self.chamber.rollcalls["title"]]),
        }

    def _tabulate_careers(self) -> list[Table]:
        """A card shows its member's rows of each."""
        first = {"member": MEMBER, "term": ("Term", "text")}
        parties = self.party_spells if self.chamber.has_parties else self.party_spells[:0]
        positions = pd.concat([term.placed for term in self.terms], ignore_index=True)
        mapped = [term.name for term in self.terms if term.fit is not None]
        positions = positions[positions["term"].isin(mapped)]
        is_renamed = any(name != last for name, last in self.chamber.latest_names.items())
        return [
            tabulate("Party", parties, **first, party=PARTY, **self._dates),
            tabulate(
                "Bloc",
                self.bloc_spells,
                **first,
                bloc_name=("Bloc, as named at the end", "bloc") if is_renamed else BLOC,
                wing=WING,
                **self._dates,
                agreement=("Voted with it", "percent"),
                confidence=("Chance of belonging", "chance"),
            ),
            tabulate(
                "Position",
                positions.assign(n=positions.groupby("term")["dim1"].transform("size")),
                **first,
                dim1=("First dimension", "decimal"),
                dim1_se=("Standard error", "decimal"),
                rank=("Rank from the lowest", "count"),
                n=("Out of", "count"),
            ),
            tabulate(
                "Loyalty",
                pd.concat(term["loyalty"] for term in self.terms),
                **first,
                party=PARTY,
                n_rebellions=("Rebellions", "count"),
                n_votes=("Ballots", "count"),
                rebellion_rate=("Rate", "percent"),
            ),
        ]


def _list_bloc_spells(term: TermResults) -> pd.DataFrame:
    spells = term["bloc_spells"].fillna({"bloc_name": IN_NO_BLOC})
    ends = {end: term.in_chamber(spells[f"{end}_rollcall"]) for end in ("first", "last")}
    return _with_moments(term, spells.assign(**ends))


def _with_moments(term: TermResults, spells: pd.DataFrame) -> pd.DataFrame:
    """In order of time, with the `first` and `last` roll call as `since` and `until`."""
    since, until = (term.chamber.moments(spells[end]) for end in ("first", "last"))
    return spells.assign(term=term.name, since=since, until=until).sort_values(
        "first", kind="stable"
    )


def _list_facts(member: str, attributes: dict[str, Any]) -> str:
    known = [f"{name}: {value}" for name, value in attributes.items() if pd.notna(value)]
    return " · ".join([*known, f"id {member}"])


def spell_plainly(texts: Iterable[str]) -> dict[str, str]:
    """The texts' letters in plain Latin ones, so that "Szydlo" can find Szydło.

    >>> spell_plainly(["Szydło", "Ж"])
    {'ł': 'l', 'ж': 'zh'}
    """
    letters = sorted(set("".join(set(texts)).lower()))
    return {letter: anyascii(letter).lower() for letter in letters if not letter.isascii()}
