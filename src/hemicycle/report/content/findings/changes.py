"""What changed: splits, mergers, moves between blocs, and walkouts."""

from functools import partial

import pandas as pd

from hemicycle.ballots import VOTES
from hemicycle.clustering.blocs.thresholds import MIN_DAYS
from hemicycle.report.content.findings.finding import Finding, paragraph
from hemicycle.report.content.terms import SIZEABLE, TermResults
from hemicycle.report.content.timeline import in_days
from hemicycle.report.content.wording import counted, opening, party_name, percent, quoted

_WALKOUT = 2 / 3
"""A party stayed away if it kept less than this of its usual attendance, relative to another."""
_USUALLY_THERE = 0.5
"""Where a party misses most votes anyway, missing more is no walkout."""
_MIN_WALKOUT = 5
"""Fewer members can all be away by accident."""


def tell_changes(term: TermResults) -> Finding | None:
    finding = _tell_realignment(term)
    return finding and finding._replace(evidence=paragraph([finding.evidence, _tell_walkout(term)]))


def _tell_realignment(term: TermResults) -> Finding | None:
    """Members who moved as a group and those who moved alone are told together."""
    events, movers = term.bloc_changes, term["movers"]
    answer = partial(Finding, "What changed", "changes")
    if events.empty and movers.empty:
        if term["term_blocs"]["bloc"].nunique() < 2:
            return None
        dates = term.rollcalls["date"].dropna()
        if len(dates) and (dates.max() - dates.min()).days < 2 * MIN_DAYS:
            return answer("The period is too short to show a lasting change among the blocs.")
        return answer("No split, merger or change of bloc was found within this period.")
    if events.empty:
        who = counted(movers["member"].nunique(), "member")
        return answer(f"{opening(who)} changed bloc.", _tell_clearest_move(term))
    largest = events[events["n_members"] == events["n_members"].max()]
    doubt = in_days(largest["latest"]) - in_days(largest["earliest"])
    main = largest.iloc[doubt.argmin()]
    # Results from release 0.2.0 lack the column.
    n_alone = movers.loc[movers["alone"], "member"].nunique() if "alone" in movers else 0
    alone = f"Besides, {counted(n_alone, 'member')} changed bloc alone." if n_alone else ""
    return answer(main["told"], paragraph([_tell_renaming(term, main), _rank(events), alone]))


def _tell_renaming(term: TermResults, event: pd.Series) -> str:
    """The rest of the page knows a bloc by its latest name."""
    blocs = term["term_blocs"]
    names = {term.bloc_names[b] for b in blocs.loc[blocs["bloc_name"] == event["after"], "bloc"]}
    is_renamed = len(names) == 1 and event["after"] not in names
    return f"That bloc is later named {quoted(names.pop())}." if is_renamed else ""


def _rank(events: pd.DataFrame) -> str:
    if len(events) < 2:
        return ""
    is_tied = (events["n_members"] == events["n_members"].max()).sum() > 1
    rank = "one" if is_tied else "the larger" if len(events) == 2 else "the largest"
    return f"It is {rank} of {counted(len(events), 'change')} among the blocs."


def _tell_clearest_move(term: TermResults) -> str:
    movers = term["movers"]
    move = movers.iloc[(movers["share_after"] - movers["share_before"]).argmax()]
    formal = ""
    if pd.notna(day := move["party_changed"]):
        party = move["party_after"]
        listing = "without a party" if pd.isna(party) else f"with {party_name(party)}"
        formal = f", and is first listed {listing} {term.chamber.dates.tell(day, day)}"
    return (
        f"{'Most clearly, ' if len(movers) > 1 else ''}{move['name']} went from the bloc "
        f"{quoted(move['from_name'])} to {quoted(move['to_name'])} {date_move(term, move)}{formal}."
    )


def date_move(term: TermResults, move: pd.Series) -> str:
    """When a row of `movers` took place, with its range of doubt."""
    if term.chamber.is_dated:
        return term.chamber.dates.tell(move["earliest"], move["latest"])
    return term.when(move["position"])


def _tell_walkout(term: TermResults) -> str:
    """A main party that stayed away while the others came. That changes no bloc, yet is news."""
    if term.chamber.settings.absence_is_position or term.windows.empty:
        return ""
    # From the ballots, as those who stay away throughout do not enter a window's `cohesion`.
    windows = term.windows[term.windows["disjoint"]]
    spans = pd.IntervalIndex.from_arrays(
        windows["first_rollcall"], windows["last_rollcall"], "both"
    )
    rollcalls = term.rollcalls[["rollcall"]].assign(
        window=spans.get_indexer(term.rollcalls.index),
        seats=term.rollcalls[list(VOTES)].sum(axis=1),
    )
    votes = term["party_votes"][["rollcall", "party", *VOTES]].merge(rollcalls.query("window >= 0"))
    votes["size"] = votes[list(VOTES)].to_numpy().sum(axis=1)
    votes = votes[votes["size"] >= (SIZEABLE * votes["seats"]).clip(lower=_MIN_WALKOUT)]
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
        f"In {windows['label'].iloc[row['window']]}, {party_name(row['party'])} members cast only "
        f"{percent(row['attendance'])} of their ballots, against a usual {percent(row['usual'])}."
    )
