"""Put the ballots in their final order: by roll call, then by member."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hemicycle.sources.checks.raw import BATCH, RawRecords, where


class Ballots(NamedTuple):
    """Ballots by roll call and member. Roll call `r` has the next `sizes[r]` of them."""

    sizes: np.ndarray
    voter: np.ndarray
    code: np.ndarray

    def batches(self) -> Iterator[tuple[slice, np.ndarray]]:
        """Batches of whole roll calls, about `BATCH` ballots long, with each ballot's roll call."""
        bounds = np.concatenate([[0], np.cumsum(self.sizes)])
        cuts = np.searchsorted(bounds, np.arange(0, bounds[-1], BATCH))
        cuts = np.unique([*cuts, len(self.sizes)])
        for first, last in pairwise(cuts):
            rollcall = np.repeat(np.arange(first, last), self.sizes[first:last])
            yield slice(bounds[first], bounds[last]), rollcall

    def slices(self) -> list[slice]:
        """Where each roll call's ballots are."""
        ends = np.cumsum(self.sizes).tolist()
        return list(map(slice, [0, *ends], ends))

    def where(self, kept: np.ndarray) -> "Ballots":
        """The ballots for which `kept` is true."""
        if kept.all():
            return self
        sizes = np.array([np.count_nonzero(kept[own]) for own in self.slices()])
        return Ballots(sizes, self.voter[kept], self.code[kept])

    def decoded(self, vote_of: np.ndarray) -> "Ballots":
        """With votes in place of the source's codes."""
        return self._replace(code=vote_of[self.code])

    def count_by_voter(self, n_voters: int) -> np.ndarray:
        """How many ballots each voter has."""
        counts = np.zeros(n_voters, np.int64)
        for start in range(0, len(self.voter), BATCH):
            counts += np.bincount(self.voter[start : start + BATCH], minlength=n_voters)
        return counts


def order_ballots(
    raw: RawRecords, rank: np.ndarray, number: np.ndarray, is_ballot: np.ndarray, sizes: np.ndarray
) -> Ballots:
    """A counting sort by roll call, then a sort within each: no index as long as the input.

    `rank` and `number` are the final positions of the reader's roll calls and voters, or -1.
    Most files are in order already, which is much quicker to see than to bring about.
    """
    voter = np.empty(sizes.sum(), dtype=np.min_scalar_type(len(number)))
    code = np.empty(sizes.sum(), dtype=np.min_scalar_type(len(is_ballot)))
    free = np.cumsum(sizes) - sizes
    for rollcalls, voters, codes in raw.batches():
        rollcalls, voters = rank[rollcalls], number[voters]
        kept = (rollcalls >= 0) & (voters >= 0) & is_ballot[codes]
        rollcalls, voters, codes = where(kept, rollcalls, voters, codes)
        if (rollcalls[1:] < rollcalls[:-1]).any():
            rollcalls, voters, codes = _sorted(rollcalls, voters, codes)
        counts = np.bincount(rollcalls, minlength=len(sizes))
        slots = (free - np.cumsum(counts) + counts)[rollcalls] + np.arange(len(rollcalls))
        voter[slots], code[slots] = voters, codes
        free += counts
    ballots = Ballots(sizes, voter, code)
    for batch, rollcalls in ballots.batches():
        voters = voter[batch]
        if ((voters[1:] <= voters[:-1]) & (rollcalls[1:] == rollcalls[:-1])).any():
            _, voter[batch], code[batch] = _sorted(rollcalls, voters, code[batch])
    return ballots


def _sorted(rollcall: np.ndarray, voter: np.ndarray, code: np.ndarray) -> list[np.ndarray]:
    """Sort by all three at once. The limits on their numbers let them share 64 bits."""
    packed = rollcall << 40 | voter.astype(np.int64) << 16 | code
    packed.sort()
    return [packed >> 40, packed >> 16 & 0xFFFFFF, packed & 0xFFFF]
