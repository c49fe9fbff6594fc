"""Who votes together."""

from functools import partial

import pandas as pd

from hemicycle.report.content.findings.finding import Finding, paragraph
from hemicycle.report.content.terms import SIZEABLE, TermResults
from hemicycle.report.content.wording import (
    counted,
    listed,
    opening,
    party_name,
    percent,
    quoted,
    spelled,
)

_UNITED = 0.8
"""A party with less of its members in one bloc is divided. Those in no bloc are not counted, as
they may only have voted too seldom."""
_MAX_LETTERS = 60
"""A small bloc with a longer name goes unnamed."""
_NOTABLE_WING = 0.02
"""A wing that was apart in a smaller share of the roll calls may be real, but is no news."""


def headline(term: TermResults) -> str:
    n_blocs = term.seated["bloc"].nunique()
    if term.seated.empty:
        return "Too few votes to seat the members in blocs"
    if (term.windows["n_distinct"] == 0).all():
        return "Every member voted alike"
    n_small = len(_small_blocs(term.seated))
    told = f"members voted in {counted(n_blocs - n_small, 'main bloc' if n_small else 'bloc')}"
    if n_blocs < 2:
        told = "the votes showed no division into blocs"
    is_constant = term["term_blocs"]["bloc"].nunique() == n_blocs
    return opening(told) if is_constant else f"By the end, {told}"


def tell_blocs(term: TermResults) -> Finding | None:
    seats = term.seated
    if seats.empty:
        return None
    sizes = seats["bloc_name"].value_counts()
    answer = partial(Finding, "Who votes together", "blocs")
    if len(sizes) < 2:
        return answer("No large group stood apart from the rest.", _tell_wings(term))
    largest = sorted(sizes.index[sizes == sizes.max()])
    share = f"{sizes.max():,} of the {len(seats):,} members {term.seated_when}"
    lead = f"The largest bloc was {quoted(largest[0])}, with {share}."
    if len(largest) > 1:
        lead = f"The largest blocs were {listed(map(quoted, largest))}, each with {share}."
    guests = _tell_guests(seats, largest[0]) if len(largest) == 1 else ""
    evidence = [guests, *_tell_party_lines(term, largest), _tell_wings(term), _tell_fringe(term)]
    return answer(lead, paragraph(evidence))


def _tell_guests(seats: pd.DataFrame, bloc: str) -> str:
    """Or the size of a bloc that bears a party's name would be quoted as the party's."""
    in_bloc, in_party = seats["bloc_name"] == bloc, seats["party"] == bloc
    guests = seats.loc[in_bloc & ~in_party, "name"]
    told = [f"includes {_name_members(guests)} from outside the party"] if len(guests) else []
    if n_strays := (in_party & ~in_bloc & seats["bloc"].notna()).sum():
        told.append(f"leaves out {spelled(n_strays)} of the party’s members, who voted with others")
    return f"That {', and '.join(told)}." if told and in_party.any() else ""


def _tell_party_lines(term: TermResults, named: list[str]) -> list[str]:
    """A bloc that is already `named` after its parties is not spelt out again."""
    counts = term.seated.groupby(["party", "bloc_name"]).size()
    homes = counts.sort_values(ascending=False, kind="stable").reset_index(name="n")
    homes = homes.drop_duplicates("party").join(term.main_parties.rename("size"), "party", "inner")
    if len(homes) < 2:
        return []
    is_united = homes["n"] >= _UNITED * homes["party"].map(counts.groupby("party").sum())
    if is_united.all() and homes["bloc_name"].is_unique:
        loyal = homes["n"].sum() / homes["size"].sum()
        share = "all" if loyal == 1 else f"{percent(loyal)} of"
        return [
            f"The {spelled(len(homes))} main parties were in separate blocs,"
            f" and {share} their members were in their party’s."
        ]
    allies = homes[is_united].groupby("bloc_name", sort=False)["party"].agg(list)
    sentences = [
        f"{listed(map(party_name, parties))} voted as one bloc."
        for bloc, parties in allies.items()
        if len(parties) > 1 and not (bloc in named and all(party in bloc for party in parties))
    ]
    return sentences + [
        f"{party_name(row.party)} was divided, with at most {row.n:,} of its {row.size:,} members"
        " in one bloc."
        for row in homes[~is_united].head(1).itertuples()
    ]


def _tell_wings(term: TermResults) -> str:
    sizes = term.seated.groupby(["bloc", "wing"], as_index=False).size()
    wings = term["wings"].merge(sizes)  # Counted as in the lists of members.
    notable = wings[wings["n_apart"] >= _NOTABLE_WING * wings["n_rollcalls"]]
    if notable.empty:
        return ""
    # How often it was apart weighs more than how large it is.
    wing = notable.iloc[(notable["n_apart"] * notable["size"] ** 0.5).argmax()]
    n_wings = len(term["wings"])
    which = "One wing" if n_wings == 1 else f"One of {counted(n_wings, 'wing')}"
    return (
        f"{which}, {quoted(wing['wing'])} ({counted(wing['size'], 'member')}), broke with"
        f" the rest of the bloc {quoted(term.bloc_names[wing['bloc']])}"
        f" in {wing['n_apart']:,} of {wing['n_rollcalls']:,} roll calls."
    )


def _tell_fringe(term: TermResults) -> str:
    small, outside = _small_blocs(term.seated), term.seated[term.seated["bloc"].isna()]
    blocs = "a small bloc" if len(small) == 1 else counted(len(small), "small bloc")
    if len(small) == 1 and len(small.index[0]) <= _MAX_LETTERS:
        blocs = f"the small bloc {quoted(small.index[0])}"
    told = [f"{counted(small.sum(), 'member')} formed {blocs}"] if len(small) else []
    is_placed = outside["member"].isin(term["positions"]["member"])
    for rows, verdict in (
        (is_placed, "fitted no single bloc"),
        (~is_placed, "voted too seldom to be placed"),
    ):
        if rows.any():
            told.append(f"{_name_members(outside.loc[rows, 'name'])} {verdict}")
    return f"{opening('; '.join(told))}." if told else ""


def _name_members(names: pd.Series) -> str:
    return names.item() if len(names) == 1 else counted(len(names), "member")


def _small_blocs(seats: pd.DataFrame) -> pd.Series:
    """Their sizes by name. Where all are small, none is set apart."""
    sizes = seats["bloc_name"].value_counts()
    return sizes[(sizes < SIZEABLE * len(seats)) & (sizes.max() >= SIZEABLE * len(seats))]
