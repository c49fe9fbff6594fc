"""The line that each party, or bloc, took in each roll call."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from hemicycle.analysis.term.labels import label
from hemicycle.analysis.vectors import Term
from hemicycle.ballots import ABSENT, ABSTAIN, NO, VOTES, YES

NO_LINE = -1
MIN_GROUP_SIZE = 3
"""Of two members who differ, neither is the rebel."""
MIN_MINORITY = 0.025
"""A roll call is contested if the smaller side has this share of the yes and no votes."""

_BLOCK_BALLOTS = 2**18


@dataclass(frozen=True)
class Lines:
    """How groups voted. The last group is everyone in none, so that code -1 picks it."""

    names: Collection[str]
    counts: NDArray[np.int32]
    """Ballots by vote, group and roll call."""
    line: NDArray[np.int8]
    """YES, NO, ABSTAIN or NO_LINE, by group and roll call."""
    absent_is_no: NDArray[np.bool_]
    """Whether a member who did not vote thereby opposed, by group and roll call."""

    @classmethod
    def of(
        cls,
        ballots: NDArray[np.int8],
        groups: NDArray,
        names: Collection[str],
        absence_is_position: bool,
    ) -> Self:
        """A line is the plurality among votes cast. A tie, or a group too small, has none.

        Where not voting is a position it counts as no, unless the member's group took another
        line: one who then stays away cannot be told from one who is ill.
        """
        counts = _count(ballots, groups, len(names))
        support = counts[:ABSENT].copy()
        support[NO] += counts[ABSENT] * absence_is_position
        alone_on_top = (support == support.max(axis=0)).sum(axis=0) == 1
        has_line = alone_on_top & (counts.sum(axis=0) >= MIN_GROUP_SIZE)
        has_line[-1] = False
        line = np.where(has_line, support.argmax(axis=0), NO_LINE).astype(np.int8)
        return cls(names, counts, line, absence_is_position & (line != YES) & (line != ABSTAIN))

    @classmethod
    def of_parties(cls, term: Term, absence_is_position: bool) -> Self:
        """The lines of a term's parties."""
        return cls.of(term.ballots, term.party_codes, term.parties, absence_is_position)

    @property
    def line_as_cast(self) -> NDArray[np.int8]:
        """The line, with ABSENT where a group opposed mostly by not voting."""
        sat_out = (self.line == NO) & (self.no > 2 * self.counts[NO])
        return np.where(sat_out, np.int8(ABSENT), self.line)

    @property
    def yes(self) -> NDArray[np.int32]:
        """Members in favour, by group and roll call."""
        return self.counts[YES]

    @property
    def no(self) -> NDArray[np.int32]:
        """Members against, by group and roll call."""
        return self.counts[NO] + self.counts[ABSENT] * self.absent_is_no

    @property
    def contested(self) -> NDArray[np.bool_]:
        """Which roll calls divided the chamber."""
        yes, no = self.yes.sum(axis=0), self.no.sum(axis=0)
        return np.minimum(yes, no) >= np.maximum(MIN_MINORITY * (yes + no), 1)

    def sides(self, ballots: NDArray[np.int8], groups: NDArray) -> NDArray[np.int8]:
        """The ballots, with NO for each absence that counts as one."""
        if not self.absent_is_no.any():
            return ballots
        opposed = (ballots == ABSENT) & np.take_along_axis(self.absent_is_no, groups, axis=0)
        return np.where(opposed, np.int8(NO), ballots)

    def name_those_on(self, side: NDArray) -> ExtensionArray:
        """For each roll call, the groups whose line was that side, as "largest + next"."""
        by_size = np.argsort(-self.counts.sum(axis=(0, 2))[:-1], kind="stable")
        names = np.array(list(self.names), object)[by_size]
        sets, codes = np.unique((self.line[by_size] == side).T, axis=0, return_inverse=True)
        joined = [" + ".join(names[members]) for members in sets]
        return label(joined, np.where(sets[codes].any(axis=1), codes, -1))


def _count(ballots: NDArray[np.int8], groups: NDArray, n_groups: int) -> NDArray[np.int32]:
    n_members, n_rollcalls = ballots.shape
    # Codes of -1 count into a first vote and group; the vote is dropped and the group put last.
    counts = np.empty((len(VOTES) + 1, n_groups + 1, n_rollcalls), np.int32)
    width = max(_BLOCK_BALLOTS // max(n_members, 1), 1)
    for first in range(0, n_rollcalls, width):
        columns = np.s_[..., first : first + width]
        block = counts[columns]
        kinds = (ballots[columns].astype(np.intp) + 1) * (n_groups + 1) + groups[columns] + 1
        cells = kinds * block.shape[-1] + np.arange(block.shape[-1])
        block[:] = np.bincount(cells.ravel(), minlength=block.size).reshape(block.shape)
    return np.roll(counts[1:], -1, axis=1)
