"""Who voted against their party, and when it changed the result."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.delegations import compare_delegations
from hemicycle.analysis.term.labels import label
from hemicycle.analysis.term.lines import NO_LINE, Lines
from hemicycle.analysis.term.outcomes import Outcomes
from hemicycle.analysis.vectors import Term
from hemicycle.ballots import ABSENT, ABSTAIN, NO, NOT_IN_OFFICE, VOTES, YES


def find_rebels(term: Term, settings: Analysis) -> dict[str, pd.DataFrame]:
    """Every ballot against the line of the member's party that day, and the totals."""
    lines = Lines.of_parties(term, settings.absence_is_position)
    outcomes = Outcomes.of(term.rollcalls, lines, settings.absence_is_position)
    own_line = np.take_along_axis(lines.line, term.party_codes, axis=0)
    own_line[term.ballots == NOT_IN_OFFICE] = NO_LINE
    sides = lines.sides(term.ballots, term.party_codes)

    bound = own_line != NO_LINE
    voted = bound & (sides != ABSENT)
    differed = voted & (sides != own_line)
    abstained = differed & (sides == ABSTAIN)
    took_side = differed & (own_line == ABSTAIN)
    rebelled = differed & ~abstained & ~took_side

    # The yes votes that would have been gained had every rebel followed the line.
    swing = (rebelled & (sides == NO)).sum(axis=0) - (rebelled & (sides == YES)).sum(axis=0)
    turned = outcomes.reversed_by(swing)
    turned_it = rebelled & turned & (sides == outcomes.winning_side)

    loyalty = _count_by_member(
        term,
        n_votes=voted,
        n_rebellions=rebelled,
        n_turned=turned_it,
        n_abstentions=abstained,
        n_sides_taken=took_side,
        n_absences=bound & ~voted,
    )
    by_rollcall = _describe_outcomes(term, lines, outcomes).assign(
        n_rebellions=rebelled.sum(axis=0),
        n_abstentions=abstained.sum(axis=0),
        turned=pd.arrays.BooleanArray(turned, mask=~outcomes.can_tell(swing)),
    )
    return {
        "rebellions": _list_ballots(term, lines, rebelled).assign(turned=turned_it.T[rebelled.T]),
        "deviations": _list_ballots(term, lines, abstained | took_side),
        "loyalty": _with_rate(loyalty),
        "party_loyalty": _with_rate(_count_by_party(loyalty)),
        "party_votes": _list_party_votes(term, lines),
        "outcomes": by_rollcall,
        "delegations": compare_delegations(term, settings, lines),
    }


def _list_ballots(term: Term, lines: Lines, chosen: NDArray[np.bool_]) -> pd.DataFrame:
    """The chosen ballots, in order of time."""
    rollcall, member = np.nonzero(chosen.T)
    party = term.party_codes[member, rollcall]
    return pd.DataFrame(
        {
            "date": term.rollcalls["date"].array.take(rollcall),
            "rollcall": term.rollcalls["rollcall"].array.take(rollcall),
            "member": term.members["member"].array.take(member),
            "name": term.members["name"].array.take(member),
            "party": label(term.parties, party),
            "vote": label(VOTES, term.ballots[member, rollcall]),
            "party_line": label(VOTES, lines.line_as_cast[party, rollcall]),
        }
    )


def _count_by_member(term: Term, **kinds: NDArray[np.bool_]) -> pd.DataFrame:
    """How many ballots of each kind each member has, in each party that they sat in."""
    member, party, counts = [], [], []
    for row, codes in enumerate(term.party_codes):
        ballots = np.stack([kind[row] for kind in kinds.values()])
        for code in np.unique(codes[codes >= 0]):
            member.append(row)
            party.append(code)
            counts.append(np.count_nonzero(ballots & (codes == code), axis=1))
    table = term.members[["member", "name"]].iloc[member].reset_index(drop=True)
    table["party"] = label(term.parties, party)
    return table.join(pd.DataFrame(counts, columns=list(kinds), dtype=np.int64))


def _count_by_party(loyalty: pd.DataFrame) -> pd.DataFrame:
    members = loyalty[["party"]].assign(n_members=1, n_rebels=loyalty["n_rebellions"] > 0)
    return members.join(loyalty.filter(regex="^n_")).groupby("party", as_index=False).sum()


def _with_rate(counts: pd.DataFrame) -> pd.DataFrame:
    return counts.assign(rebellion_rate=counts["n_rebellions"] / counts["n_votes"])


def _list_party_votes(term: Term, lines: Lines) -> pd.DataFrame:
    """Each party's tally in each roll call. Members of no party share a row without one."""
    rollcall, group = np.nonzero(lines.counts.any(axis=0).T)
    counts = lines.counts[:, group, rollcall].astype(np.int64)
    line = lines.line[group, rollcall]
    return pd.DataFrame(
        {
            "rollcall": term.rollcalls["rollcall"].array.take(rollcall),
            "party": label(term.parties, np.where(group < len(term.parties), group, -1)),
            **dict(zip(VOTES, counts, strict=True)),
            "party_line": label(VOTES, lines.line_as_cast[group, rollcall]),
            "n_rebellions": np.select([line == YES, line == NO], [counts[NO], counts[YES]]),
        }
    )


def _describe_outcomes(term: Term, lines: Lines, outcomes: Outcomes) -> pd.DataFrame:
    table = term.rollcalls[["date", "rollcall", "title"]].reset_index(drop=True)
    return table.assign(
        outcome=label(("failed", "passed", "tied"), outcomes.passed + 2 * outcomes.tied),
        majority=term.rollcalls.reindex(columns=["majority"])["majority"].astype("str").array,
        basis=pd.array(outcomes.basis, "str"),
        contested=lines.contested,
        winners=lines.name_those_on(outcomes.winning_side),
        losers=lines.name_those_on(outcomes.losing_side),
    )
