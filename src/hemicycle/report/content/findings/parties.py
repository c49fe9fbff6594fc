"""Who rebels, and who wins."""

from functools import partial

import pandas as pd

from hemicycle.report.content.findings.finding import Finding, paragraph
from hemicycle.report.content.summaries import leading_rebels
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import counted, listed, out_of, percent, spelled

_MAX_NAMED = 3
"""With more members or parties in a tie, they are counted instead."""
_MAX_ALLIES = 6


def tell_rebels(term: TermResults) -> Finding | None:
    loyalty = leading_rebels(term)
    if not loyalty["n_votes"].sum():
        return None
    answer = partial(Finding, "Who rebels", "rebels")
    top = loyalty.iloc[0]
    if not top["n_rebellions"]:
        return answer("Nobody voted yes against their party’s no, or the reverse.")
    tied = loyalty[loyalty["n_rebellions"] == top["n_rebellions"]]
    lead = (
        f"{top['name']} cast the most votes against their party’s line ({top['party']}): "
        f"{top['n_rebellions']:,} of {top['n_votes']:,} ballots ({percent(top['rebellion_rate'])})."
    )
    if len(tied) > 1:
        who = listed(tied["name"]) if len(tied) <= _MAX_NAMED else f"{len(tied):,} members"
        times = spelled(top["n_rebellions"])
        lead = f"{who} cast the most votes against their party’s line: {times} each."
    rate = percent(loyalty["n_rebellions"].sum() / loyalty["n_votes"].sum())
    n_turned = int(term["outcomes"]["turned"].sum())
    turned = f", and rebels turned the result of {counted(n_turned, 'roll call')}"
    if assumed := _assumption(term["outcomes"], "turned"):
        turned += f" if {assumed} decided"
    evidence = f"In all, {rate} of ballots were rebellions{turned if n_turned else ''}."
    if term.chamber.settings.absence_is_position:
        evidence += " A party that stayed away counts as voting no."
    return answer(lead, f"{evidence} Free votes cannot be told from whipped ones.")


def tell_winners(term: TermResults) -> Finding | None:
    wins, coalitions = term["term_party_wins"], term["term_coalitions"]
    n_contested = int(term["outcomes"]["contested"].sum())
    if wins.empty or coalitions.empty:
        return None
    # By count: a party that sat for a week may have won its every vote.
    best = wins[wins["n_wins"] == wins["n_wins"].max()]
    who = listed(best["party"]) if len(best) <= _MAX_NAMED else f"{len(best):,} parties"
    n_wins, n_rollcalls = best[["n_wins", "n_rollcalls"]].iloc[0]
    lead = f"{who} were on the winning side of the most contested roll calls: {n_wins:,} each."
    if len(best) == 1:
        lead = (
            f"{who} was on the winning side most often: in "
            f"{out_of(n_wins, n_rollcalls, 'contested roll call')} on which it had a line "
            f"({percent(n_wins / n_rollcalls)})."
        )
    assumed = _assumption(term["outcomes"], "contested")
    caveat = f"Where the data gives no outcome, {assumed} is assumed." if assumed else ""
    evidence = paragraph([_tell_coalition(coalitions, n_contested), caveat])
    return Finding("Who wins", "coalitions", lead, evidence)


def _tell_coalition(coalitions: pd.DataFrame, n_contested: int) -> str:
    counts = coalitions["n_rollcalls"]
    commonest = coalitions.loc[counts == counts.max(), "parties"]
    side = commonest.iloc[0]
    n_parties = side.count(" + ") + 1
    if n_parties > _MAX_ALLIES:
        side = f"made up of {spelled(n_parties)} parties"
    which = (
        "The commonest winning side"
        if len(commonest) == 1
        else "One of the commonest winning sides"
    )
    alone = " alone" if n_parties == 1 else ""
    return f"{which} was {side}{alone} ({percent(counts.max() / n_contested)})."


def _assumption(outcomes: pd.DataFrame, flag: str) -> str:
    """Such as "a simple majority", if the outcome of a roll call with this flag rests on one."""
    bases = outcomes.loc[outcomes[flag].fillna(False).astype(bool), "basis"].unique()
    assumed = (basis.removesuffix(" assumed") for basis in bases if basis.endswith(" assumed"))
    return next((f"a {majority}" for majority in assumed), "")
