"""From a table of ballots to each term's matrix."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.vectors import Term, vote_order
from hemicycle.ballots import NOT_IN_OFFICE, VOTES
from hemicycle.errors import HemicycleError
from hemicycle.tables import plain

COLUMNS = ("rollcall", "member", "party", "vote")
"""Those of the ballots that are used."""
MAX_CELLS = 300_000_000
"""Members times roll calls in a term. The 6th Duma has 8 million."""
_ROLLCALLS_AT_ONCE = 32


class BallotIndex:
    """A table of ballots, from which terms are taken without searching it again."""

    def __init__(self, votes: pd.DataFrame, members: pd.DataFrame) -> None:
        rollcall, member, party, vote = (
            votes[column].astype("category").array for column in COLUMNS
        )
        self._rollcalls, self._parties = rollcall.categories, party.categories.to_numpy(object)
        ids = pd.DataFrame({"member": member.categories}, dtype="str")
        self._members = ids.merge(plain(members), how="left")
        numbers = rollcall.codes
        in_order = (numbers[1:] >= numbers[:-1]).all()
        order = slice(None) if in_order else np.argsort(numbers, kind="stable")
        self._member, self._party, self._vote = (
            column.codes[order] for column in (member, party, vote.set_categories(VOTES))
        )
        # Roll call `r` has the rows from `starts[r]` up to `starts[r + 1]`.
        every = np.arange(len(self._rollcalls), dtype=numbers.dtype)
        self._starts = np.append(np.searchsorted(numbers[order], every), len(votes))

    def term(self, chamber: str, name: str, rollcalls: pd.DataFrame) -> Term:
        """The ballots of these roll calls, as yet without windows."""
        numbers = self._rollcalls.get_indexer(rollcalls["rollcall"])
        sat, seated = np.zeros(len(self._members), bool), np.zeros(len(self._parties) + 1, bool)
        for _, member, party, _ in self._ballots_of(numbers):
            sat[member] = seated[party] = True
        _check_size(int(sat.sum()), len(rollcalls))
        parties = sorted(self._parties[seated[:-1]])
        code_of = np.append(pd.Index(parties, object).get_indexer(self._parties), -1)
        row_of = np.cumsum(sat) - 1
        ballots = np.full((len(rollcalls), sat.sum()), NOT_IN_OFFICE, np.int8)
        codes = np.full(ballots.shape, -1, np.int16)
        for column, member, party, vote in self._ballots_of(numbers):
            cells = column * ballots.shape[1] + row_of.take(member)
            ballots.ravel()[cells], codes.ravel()[cells] = vote, code_of.take(party)
        members = self._members[sat]
        order = vote_order(ballots.T, codes.max(axis=0), members["member"].to_numpy(object))
        members, rollcalls = plain(members.iloc[order]), plain(rollcalls)
        return Term(
            chamber, name, members, rollcalls, ballots.T[order], codes.T[order], parties, {}
        )

    def _ballots_of(self, numbers: NDArray[np.intp]) -> Iterator[tuple[NDArray, ...]]:
        """Each ballot's place in `numbers`, member, party and vote, a stretch of rows at a time."""
        columns = np.arange(len(numbers))
        ends = (np.diff(numbers) != 1) | (columns[1:] % _ROLLCALLS_AT_ONCE == 0)
        for first, stop in pairwise([0, *columns[1:][ends], len(numbers)]):
            starts = self._starts[numbers[first] : numbers[stop - 1] + 2]
            rows = slice(starts[0], starts[-1])
            column = columns[first:stop].repeat(np.diff(starts))
            yield column, self._member[rows], self._party[rows], self._vote[rows]


def _check_size(n_members: int, n_rollcalls: int) -> None:
    if n_members * n_rollcalls > MAX_CELLS:
        raise HemicycleError(
            f"One term has {n_members:,} members and {n_rollcalls:,} roll calls, and the limit for "
            f"their product is {MAX_CELLS:,}. Say when each term began with `terms`."
        )
