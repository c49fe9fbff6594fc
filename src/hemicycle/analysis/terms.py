"""From a table of ballots to each term's matrix."""

import numpy as np
import pandas as pd

from hemicycle.analysis.vectors import Term, vote_order
from hemicycle.ballots import NOT_IN_OFFICE, VOTES
from hemicycle.errors import HemicycleError
from hemicycle.tables import plain

MAX_CELLS = 300_000_000
"""Members times roll calls in a term. The 6th Duma has 8 million."""


class BallotIndex:
    """A table of ballots, from which terms are taken without searching it again."""

    def __init__(self, votes: pd.DataFrame, members: pd.DataFrame) -> None:
        rollcall, member, party = (
            votes[column].astype("category").cat for column in ("rollcall", "member", "party")
        )
        self._rollcalls, self._parties = rollcall.categories, party.categories.to_numpy(object)
        ids = pd.DataFrame({"member": member.categories}, dtype="str")
        self._members = ids.merge(plain(members), how="left")
        vote = votes["vote"].astype("category").cat.set_categories(VOTES).cat
        numbers = rollcall.codes.to_numpy()
        in_order = (numbers[1:] >= numbers[:-1]).all()
        order = slice(None) if in_order else np.argsort(numbers, kind="stable")
        self._member, self._party, self._vote = (
            column.codes.to_numpy()[order] for column in (member, party, vote)
        )
        # Roll call `r` has the rows from `starts[r]` up to `starts[r + 1]`.
        every = np.arange(len(self._rollcalls), dtype=numbers.dtype)
        self._starts = [*np.searchsorted(numbers[order], every).tolist(), len(votes)]

    def term(self, chamber: str, name: str, rollcalls: pd.DataFrame) -> Term:
        """The ballots of these roll calls, as yet without windows."""
        numbers = self._rollcalls.get_indexer(rollcalls["rollcall"])
        rows_of = [slice(self._starts[number], self._starts[number + 1]) for number in numbers]
        sat, seated = np.zeros(len(self._members), bool), np.zeros(len(self._parties) + 1, bool)
        for rows in rows_of:
            sat[self._member[rows]] = seated[self._party[rows]] = True
        _check_size(int(sat.sum()), len(rollcalls))
        parties = sorted(self._parties[seated[:-1]])
        code_of = np.append(pd.Index(parties, object).get_indexer(self._parties), -1)
        row_of = np.cumsum(sat) - 1
        ballots = np.full((len(rollcalls), sat.sum()), NOT_IN_OFFICE, np.int8)
        codes = np.full(ballots.shape, -1, np.int16)
        for column, rows in enumerate(rows_of):
            voters = row_of.take(self._member[rows])
            ballots[column, voters] = self._vote[rows]
            codes[column, voters] = code_of.take(self._party[rows])
        members = self._members[sat]
        order = vote_order(ballots.T, codes.max(axis=0), members["member"].to_numpy(object))
        members, rollcalls = plain(members.iloc[order]), plain(rollcalls)
        return Term(
            chamber, name, members, rollcalls, ballots.T[order], codes.T[order], parties, {}
        )


def _check_size(n_members: int, n_rollcalls: int) -> None:
    if n_members * n_rollcalls > MAX_CELLS:
        raise HemicycleError(
            f"One term has {n_members:,} members and {n_rollcalls:,} roll calls, and the limit for "
            f"their product is {MAX_CELLS:,}. Say when each term began with `terms`."
        )
