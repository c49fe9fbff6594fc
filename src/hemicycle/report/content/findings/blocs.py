"""Who votes together, and what changed."""

from functools import partial

import pandas as pd

from hemicycle.ballots import VOTES
from hemicycle.report.content.findings.finding import Finding, paragraph
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import counted, listed, opening, percent, quoted, shortened

_SIZEABLE = 0.03
"""Parties and blocs with a smaller share of the seats are not among the main ones."""
_UNITED = 0.8
"""A party with less of its members in one bloc is divided."""
_WALKOUT = 2 / 3
"""A party stayed away if it kept less than this of its usual attendance, relative to another."""
_USUALLY_THERE = 0.5
"""Where a party misses most votes anyway, missing more is no walkout."""
_MIN_WALKOUT = 5
"""Fewer members can all be away by accident."""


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
    return opening(told) if is_constant else f"{opening(term.seated_when)}, {told}"


def _small_blocs(seats: pd.DataFrame) -> pd.Series:
    """Their sizes by name. Where all are small, none is set apart."""
    sizes = seats["bloc_name"].value_counts()
    return sizes[(sizes < _SIZEABLE * len(seats)) & (sizes.max() >= _SIZEABLE * len(seats))]


def _tell_fringe(seats: pd.DataFrame) -> str:
    small, n_outside = _small_blocs(seats), int(seats["bloc"].isna().sum())
    blocs = counted(len(small), "small bloc")
    if len(small) == 1:
        blocs = f"the small bloc {quoted(shortened(small.index[0], 60))}"
    told = [f"{counted(small.sum(), 'member')} formed {blocs}"] if len(small) else []
    told += [f"{counted(n_outside, 'member')} fitted no bloc"] if n_outside else []
    return f"{opening(', and '.join(told))}." if told else ""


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
    return answer(
        lead, paragraph([_tell_party_lines(seats), _tell_wings(term), _tell_fringe(seats)])
    )


def _tell_party_lines(seats: pd.DataFrame) -> str:
    counts = (
        seats.groupby(["party", "bloc_name"]).size().sort_values(ascending=False, kind="stable")
    )
    homes = counts.reset_index(name="n").drop_duplicates("party")
    homes["size"] = homes["party"].map(seats["party"].value_counts())
    homes = homes[homes["size"] >= max(_SIZEABLE * len(seats), 2)]
    if len(homes) < 2:
        return ""
    is_united = homes["n"] >= _UNITED * homes["size"]
    allies = homes[is_united].groupby("bloc_name", sort=False)["party"].agg(list)
    sentences = [f"{listed(parties)} voted as one bloc." for parties in allies if len(parties) > 1]
    sentences += [
        f"{row.party} was divided, with at most {row.n:,} of its {row.size:,} members in one bloc."
        for row in homes[~is_united].head(1).itertuples()
    ]
    if sentences:
        return paragraph(sentences)
    loyal = percent(homes["n"].sum() / homes["size"].sum())
    return f"Each main party had its own bloc, and {loyal} of their members sat in it."


def _tell_wings(term: TermResults) -> str:
    wings = term["wings"]
    if wings.empty:
        return ""
    wing = wings.iloc[(wings["n_apart"] * wings["n_members"]).argmax()]
    bloc = quoted(term.bloc_names[wing["bloc"]])
    which = "One wing" if len(wings) == 1 else f"One of {counted(len(wings), 'wing')}"
    return (
        f"{which}, {quoted(wing['wing'])}, opposed the rest of {bloc}"
        f" in {wing['n_apart']:,} of {wing['n_rollcalls']:,} roll calls."
    )


def tell_changes(term: TermResults) -> Finding | None:
    finding = _tell_realignment(term)
    return finding and finding._replace(evidence=paragraph([finding.evidence, _tell_walkout(term)]))


def _tell_walkout(term: TermResults) -> str:
    """A main party that stayed away while the others came. That changes no bloc, yet is news."""
    if term.chamber.settings.absence_is_position or term.windows.empty:
        return ""
    # From the ballots, as those who stay away throughout do not enter a window's `cohesion`.
    votes = term["party_votes"].merge(term.rollcalls[["rollcall", "position"]])
    votes["size"] = votes[list(VOTES)].sum(axis=1)
    seats = votes.groupby("position")["size"].transform("sum")
    votes = votes[votes["size"] >= (_SIZEABLE * seats).clip(lower=_MIN_WALKOUT)]
    windows = term.windows[term.windows["disjoint"]]
    spans = pd.IntervalIndex.from_arrays(
        windows["first_rollcall"], windows["last_rollcall"], "both"
    )
    votes = votes.assign(window=spans.get_indexer(votes["position"])).query("window >= 0")
    rows = votes.groupby(["window", "party"], as_index=False)[["absent", "size"]].sum()
    rows["attendance"] = 1 - rows["absent"] / rows["size"]
    usual = rows.groupby("party")["attendance"].transform("median")
    rows = rows.assign(usual=usual, kept=rows["attendance"] / usual)
    rows = rows[rows["kept"] < rows.groupby("window")["kept"].transform("max") * _WALKOUT]
    rows = rows[rows["usual"] >= _USUALLY_THERE]
    if rows.empty:
        return ""
    row = rows.iloc[rows["kept"].argmin()]
    return (
        f"In {windows['label'].iloc[row['window']]}, {row['party']} members cast only "
        f"{percent(row['attendance'])} of their ballots, against a usual {percent(row['usual'])}."
    )


def _tell_realignment(term: TermResults) -> Finding | None:
    """Members who moved as a group and those who moved alone are told together."""
    events, movers = term.changes[term.changes["kind"] == "blocs"], term["movers"]
    answer = partial(Finding, "What changed", "changes")
    if events.empty and movers.empty:
        if term["term_blocs"]["bloc"].nunique() < 2:
            return None
        return answer("No split, merger or change of bloc was found within this period.")
    n_movers = counted(movers["member"].nunique(), "member")
    if events.empty:
        return answer(f"{opening(n_movers)} changed bloc.", _tell_move(term, movers))
    main = events.iloc[events["n_members"].argmax()]
    rank = f"It is the largest of {counted(len(events), 'change')} among the blocs."
    alone = f"Besides, {n_movers} changed bloc alone." if len(movers) else ""
    return answer(main["told"], paragraph([rank if len(events) > 1 else "", alone]))


def _tell_move(term: TermResults, movers: pd.DataFrame) -> str:
    move = movers.iloc[(movers["share_after"] - movers["share_before"]).argmax()]
    when, day = term.when(move["position"]), term.chamber.dates.name
    if term.chamber.is_dated:
        when = term.chamber.dates.tell(move["earliest"], move["latest"])
    formal = move["party_changed"]
    return (
        f"{'Most clearly, ' if len(movers) > 1 else ''}{move['name']} went from "
        f"{quoted(move['from_name'])} to {quoted(move['to_name'])} {when}"
        f"{f', and is first listed with a new party on {day(formal)}' if pd.notna(formal) else ''}."
    )
