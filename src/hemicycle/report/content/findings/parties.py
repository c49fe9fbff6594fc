"""Who rebels, and who wins."""

from functools import partial

import pandas as pd

from hemicycle.report.content.findings.changes import date_move
from hemicycle.report.content.findings.finding import Finding, paragraph
from hemicycle.report.content.summaries import leading_rebels
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import (
    counted,
    listed,
    out_of,
    party_name,
    percent,
    quoted,
    spelled,
)

_MAX_NAMED = 3
"""More members or parties than this are counted instead."""
_MAX_ALLIES = 6


def tell_rebels(term: TermResults) -> Finding | None:
    rebels = leading_rebels(term)
    if rebels.empty:
        return None
    answer = partial(Finding, "Who rebels", "rebels")
    top = rebels.iloc[0]
    if not top["n_rebellions"]:
        return answer("Nobody voted yes against their party’s no, or the reverse.")
    tied = rebels[rebels["n_rebellions"] == top["n_rebellions"]]
    rate = percent(rebels["n_rebellions"].sum() / rebels["n_votes"].sum())
    evidence = [f"In all, {rate} of ballots were rebellions{_tell_turned(term['outcomes'])}."]
    if term.chamber.settings.absence_is_position:
        evidence.append("A party that stayed away counts as voting no.")
    evidence.append("Free votes cannot be told from whipped ones.")
    if len(tied) > 1:
        who = listed(tied["name"]) if len(tied) <= _MAX_NAMED else f"{len(tied):,} members"
        times = spelled(top["n_rebellions"])
        lead = f"{who} cast the most votes against their party’s line: {times} each."
        return answer(lead, paragraph(evidence))
    own = term["loyalty"][term["loyalty"]["member"] == top["member"]]
    parties = ", ".join(map(party_name, own.loc[own["n_rebellions"] > 0, "party"]))
    lead = (
        f"{top['name']} cast the most votes against their party’s line "
        f"({parties}): {top['n_rebellions']:,} of {top['n_votes']:,} ballots "
        f"({percent(top['rebellion_rate'])})."
    )
    return answer(lead, paragraph([_tell_defection(term, top["member"]), *evidence]))


def _tell_defection(term: TermResults, member: str) -> str:
    """Some sources go on listing a defector with the old party, who then tops the rebels."""
    moves = term["movers"][term["movers"]["member"] == member]
    if len(moves) != 1 or not (moves["party_after"] == moves["party_before"]).all():
        return ""
    move = moves.iloc[0]
    return (
        f"They joined the bloc {quoted(move['to_name'])} {date_move(term, move)},"
        f" but are still listed with {party_name(move['party_after'])}."
    )


def _tell_turned(outcomes: pd.DataFrame) -> str:
    turned = outcomes[outcomes["turned"].fillna(False)]
    if turned.empty:
        return ""
    majority, _ = _assumption(turned)
    told = f", and rebels turned the result of {counted(len(turned), 'roll call')}"
    return f"{told} if {majority} decided" if majority else told


def tell_winners(term: TermResults) -> Finding | None:
    wins, coalitions = term["term_party_wins"], term["term_coalitions"]
    if wins.empty or coalitions.empty:
        return None
    # By count: a party that sat for a week may have won its every vote.
    is_best = wins["n_wins"] == wins["n_wins"].max()
    best, others = wins[is_best], wins[~is_best]
    n_wins, n_rollcalls = best[["n_wins", "n_rollcalls"]].iloc[0]
    who = _name_parties(best["party"])
    lead = f"{who} were on the winning side of the most contested roll calls: {n_wins:,} each."
    if len(best) == 1:
        share = f" ({percent(n_wins / n_rollcalls)})" if n_wins < n_rollcalls else ""
        lead = (
            f"{who} was on the winning side most often: in "
            f"{out_of(n_wins, n_rollcalls, 'contested roll call')} on which it had a line{share}."
        )
    contested = term["outcomes"].query("contested and outcome != 'tied'")
    majority, n_assumed = _assumption(contested)
    which = "" if n_assumed == len(contested) else f" in {counted(n_assumed, 'roll call')}"
    caveat = f"For want of outcomes in the data, {majority} is assumed{which}." if majority else ""
    evidence = [_tell_runner_up(others), _tell_coalition(coalitions, wins["party"]), caveat]
    return Finding("Who wins", "coalitions", lead, paragraph(evidence))


def _tell_runner_up(others: pd.DataFrame) -> str:
    """First place may hang on a single roll call."""
    if not others["n_wins"].any():
        return ""
    n_wins = others["n_wins"].max()
    parties = others.loc[others["n_wins"] == n_wins, "party"]
    return f"Next came {_name_parties(parties)}, with {spelled(n_wins)}."


def _tell_coalition(coalitions: pd.DataFrame, parties: pd.Series) -> str:
    commonest = coalitions[coalitions["n_rollcalls"] == coalitions["n_rollcalls"].max()]
    side, share = commonest[["parties", "share"]].iloc[0]
    allies = side.split(" + ")
    told = " + ".join(map(party_name, allies)) + (" alone" if len(allies) == 1 else "")
    if len(allies) > _MAX_ALLIES:
        others = parties[~parties.isin(allies)]
        told = f"made up of {spelled(len(allies))} parties, " + (
            f"without {_name_parties(others)}"
            if 0 < len(others) <= _MAX_NAMED
            else f"the largest being {listed(map(party_name, allies[:_MAX_NAMED]))}"
        )
    which = (
        "One of the commonest winning sides" if commonest[1:].size else "The commonest winning side"
    )
    return f"{which} was {told} ({percent(share)})."


def _name_parties(parties: pd.Series) -> str:
    if len(parties) > _MAX_NAMED:
        return f"{len(parties):,} parties"
    return listed(map(party_name, parties))


def _assumption(outcomes: pd.DataFrame) -> tuple[str, int]:
    """Such as "a simple majority", and how many of these outcomes rest on it."""
    bases = outcomes["basis"][outcomes["basis"].str.endswith(" assumed")]
    return f"a {bases.iloc[0].removesuffix(' assumed')}" if len(bases) else "", len(bases)
