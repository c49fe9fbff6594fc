"""Infer time in office, for sources that list only those who voted."""

import numpy as np
import pandas as pd

from hemicycle.ballots import ABSENT
from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.ordering import Ordered
from hemicycle.sources.checks.raw import MAX_BALLOTS


def infer_absences(ordered: Ordered, rollcalls: pd.DataFrame, person: np.ndarray) -> Ordered:
    """Add absences to ballots whose codes are votes.

    A member is in office from the day of their first ballot in a chamber to that of their last,
    in the terms in which they have any. An absence has the party of the ballot before it.
    """
    days = rollcalls["day"].to_numpy()
    body = rollcalls.groupby(["chamber", "term"]).ngroup().to_numpy()
    seats = _seats(ordered, rollcalls, body, person)
    rosters = {
        number: [rows[name].to_numpy(copy=True) for name in ("person", "voter", "first", "last")]
        for number, rows in seats.groupby("body")
    }
    sizes = np.zeros_like(ordered.sizes)
    for number, (_, _, first, last) in rosters.items():
        held = days[body == number]
        begun = np.searchsorted(np.sort(first), held, side="right")
        sizes[body == number] = begun - np.searchsorted(np.sort(last), held)
    if sizes.sum() > MAX_BALLOTS:
        raise HemicycleError(
            f"With absences inferred there would be {sizes.sum():,} ballots, and the limit is "
            f"{MAX_BALLOTS:,}. Give the `terms` and chambers, or set `infer_absences: false`."
        )
    voter = np.empty(sizes.sum(), dtype=ordered.voter.dtype)
    vote = np.full(sizes.sum(), ABSENT, dtype=ordered.code.dtype)
    read = written = 0
    for at in np.flatnonzero(sizes):
        people, latest, first, last = rosters[body[at]]
        cast = slice(read, read + ordered.sizes[at])
        present = np.searchsorted(people, person[ordered.voter[cast]])
        latest[present] = ordered.voter[cast]
        sitting = np.flatnonzero((first <= days[at]) & (days[at] <= last))
        voter[written : written + sizes[at]] = latest[sitting]
        vote[written + np.searchsorted(sitting, present)] = ordered.code[cast]
        read, written = cast.stop, written + sizes[at]
    return Ordered(sizes, voter, vote)


def _seats(
    ordered: Ordered, rollcalls: pd.DataFrame, body: np.ndarray, person: np.ndarray
) -> pd.DataFrame:
    """For each body (a chamber in a term) and person: first voter, and days in the chamber."""
    found = []
    for run, rollcall in ordered.runs():
        voter = ordered.voter[run]
        seat = pd.Series(body[rollcall] * len(person) + person[voter])
        ends = ~(seat.duplicated() & seat.duplicated(keep="last")).to_numpy()
        found.append(pd.DataFrame({"rollcall": rollcall[ends], "voter": voter[ends]}))
    ballots = pd.concat(found).join(rollcalls[["chamber", "day"]], on="rollcall")
    ballots = ballots.assign(body=body[ballots["rollcall"]], person=person[ballots["voter"]])
    days = ballots.groupby(["chamber", "person"])["day"]
    ballots = ballots.assign(first=days.transform("min"), last=days.transform("max"))
    return ballots.drop_duplicates(["body", "person"]).sort_values(["body", "person"])
