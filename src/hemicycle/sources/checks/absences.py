"""Infer time in office, for sources that list only those who voted."""

import numpy as np
import pandas as pd

from hemicycle.ballots import ABSENT, VOTES
from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.ordering import Ballots
from hemicycle.sources.checks.raw import MAX_BALLOTS
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.checks.totals import count_codes
from hemicycle.sources.quality import Quality


def infer_absences(
    ballots: Ballots,
    rollcalls: pd.DataFrame,
    member: np.ndarray,
    spec: CheckSettings,
    quality: Quality,
) -> Ballots:
    """Add absences to ballots whose codes are votes, where the source leaves most of them out.

    A member is in office from the day of their first ballot in a chamber to that of their last,
    in the terms in which they have any. An absence has the party of the ballot before it.
    """
    by_default = spec.infer_absences is None
    if spec.infer_absences is False or (by_default and "not_in_office" in spec.codes.values()):
        return ballots
    days, slices = rollcalls["day"].to_numpy(), ballots.slices()
    sizes, rosters = ballots.sizes.copy(), {}
    terms = rollcalls.groupby("chamber_term").indices
    listed = count_codes(ballots, np.arange(len(VOTES)), len(VOTES))[:, ABSENT]
    spans = _time_in_office(ballots, rollcalls, member)
    columns = spans[["member", "voter", "first", "last"]].to_numpy().T
    for term, own in spans.groupby("chamber_term").indices.items():
        rows, (first, last) = terms[term], np.sort(columns[2:, own])
        sitting = first.searchsorted(days[rows], side="right") - last.searchsorted(days[rows])
        # Where absentees are listed as a rule, the few gaps are leaves, not absences.
        if (sitting - sizes[rows]).sum() > (listed[rows].sum() if by_default else 0):
            sizes[rows] = sitting
            rosters[term] = [column[own] for column in columns]
    if not rosters:
        return ballots
    if sizes.sum() > MAX_BALLOTS:
        raise HemicycleError(
            f"With absences inferred there would be {sizes.sum():,} ballots, and the limit is "
            f"{MAX_BALLOTS:,}. Give the `terms` and chambers, or set `infer_absences: false`."
        )
    voter = np.empty(sizes.sum(), ballots.voter.dtype)
    complete = Ballots(sizes, voter, np.empty(len(voter), ballots.code.dtype))
    for term, day, old, new in zip(
        rollcalls["chamber_term"].tolist(), days, slices, complete.slices(), strict=True
    ):
        if term not in rosters:
            voter[new], complete.code[new] = ballots.voter[old], ballots.code[old]
            continue
        members, latest, first, last = rosters[term]
        present = members.searchsorted(member[ballots.voter[old]])
        in_office = (first <= day) & (day <= last)
        latest[present] = ballots.voter[old]
        votes = np.full(len(members), ABSENT, ballots.code.dtype)
        votes[present] = ballots.code[old]
        voter[new], complete.code[new] = latest[in_office], votes[in_office]
    quality.note(
        "Absences inferred",
        len(voter) - len(ballots.voter),
        "The source lists few absentees or none, so members count as absent where they have no "
        "ballot between the days of their first and their last",
        important=len(voter) > 2 * len(ballots.voter),
    )
    return complete


def _time_in_office(ballots: Ballots, rollcalls: pd.DataFrame, member: np.ndarray) -> pd.DataFrame:
    """For each term's members: their first voter in it, and their days in the chamber."""
    days, slices, rosters = rollcalls["day"].to_numpy(), ballots.slices(), []
    chambers = pd.factorize(rollcalls["chamber"])[0]
    for term, rows in rollcalls.groupby("chamber_term").indices.items():
        first, last = np.full((2, len(member)), -1)
        for early, late in zip(rows[::-1].tolist(), rows.tolist(), strict=True):
            first.put(ballots.voter[slices[early]], early)
            last.put(ballots.voter[slices[late]], late)
        seen = np.flatnonzero(first >= 0)
        seen = seen[np.argsort(first[seen], kind="stable")]
        spans = np.broadcast_arrays(
            seen, days[first[seen]], days[last[seen]], chambers[rows[0]], term
        )
        rosters.append(np.column_stack(spans))
    columns = ["voter", "first", "last", "chamber", "chamber_term"]
    table = pd.DataFrame(np.concatenate(rosters), columns=columns)
    table["member"] = member[table["voter"]]
    careers = table.groupby(["chamber", "member"])
    table["first"], table["last"] = (
        careers["first"].transform("min"),
        careers["last"].transform("max"),
    )
    return table.drop_duplicates(["chamber_term", "member"]).sort_values("member")
