"""Put the ballots in their final order, one for each member and roll call."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hemicycle.ballots import ABSENT
from hemicycle.sources.checks.members import Voters
from hemicycle.sources.checks.raw import BATCH
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import fold


class Ordered(NamedTuple):
    """Ballots by roll call and member. Roll call `r` has the next `sizes[r]` of them."""

    sizes: np.ndarray
    voter: np.ndarray
    code: np.ndarray

    def runs(self) -> Iterator[tuple[slice, np.ndarray]]:
        """Runs of whole roll calls, about `BATCH` ballots long, with each ballot's roll call."""
        bounds = np.concatenate([[0], np.cumsum(self.sizes)])
        cuts = np.searchsorted(bounds, np.arange(0, bounds[-1], BATCH))
        cuts = np.unique([*cuts, len(self.sizes)])
        for first, last in pairwise(cuts):
            rollcall = np.repeat(np.arange(first, last), self.sizes[first:last])
            yield slice(bounds[first], bounds[last]), rollcall


def order_ballots(
    batches: Iterable[list[np.ndarray]], sizes: np.ndarray, n_voters: int, n_codes: int
) -> Ordered:
    """A counting sort by roll call, then a sort within each: no index as long as the input.

    Most files are in order already, which is much quicker to see than to bring about.
    """
    voter = np.empty(sizes.sum(), dtype=np.min_scalar_type(n_voters))
    code = np.empty(sizes.sum(), dtype=np.min_scalar_type(n_codes))
    free = np.cumsum(sizes) - sizes
    for rollcalls, voters, codes in batches:
        if (rollcalls[1:] < rollcalls[:-1]).any():
            rollcalls, voters, codes = _sorted(rollcalls, voters, codes)
        counts = np.bincount(rollcalls, minlength=len(sizes))
        slots = (free - np.cumsum(counts) + counts)[rollcalls] + np.arange(len(rollcalls))
        voter[slots], code[slots] = voters, codes
        free += counts
    ordered = Ordered(sizes, voter, code)
    for run, rollcalls in ordered.runs():
        voters = voter[run]
        if ((voters[1:] <= voters[:-1]) & (rollcalls[1:] == rollcalls[:-1])).any():
            _, voter[run], code[run] = _sorted(rollcalls, voters, code[run])
    return ordered


def _sorted(rollcall: np.ndarray, voter: np.ndarray, code: np.ndarray) -> list[np.ndarray]:
    """Sort by all three at once. The limits on their numbers let them share 64 bits."""
    packed = rollcall << 40 | voter.astype(np.int64) << 16 | code
    packed.sort()
    return [packed >> 40, packed >> 16 & 0xFFFFFF, packed & 0xFFFF]


def drop_repeats(
    ordered: Ordered,
    voters: Voters,
    vote_of: np.ndarray,
    on_conflict: Callable[[int, np.ndarray, np.ndarray], None],
    quality: Quality,
) -> Ordered:
    """Keep one ballot for each member and roll call, and none if they conflict.

    `on_conflict` is given the roll call, voters and codes, and may raise.
    """
    sizes, voter, code = ordered
    person = voters.person
    resolver = _Resolver(voters, vote_of, on_conflict, quality)
    kept_sizes, written = sizes.copy(), 0
    for run, rollcall in ordered.runs():
        people, votes = person[voter[run]], vote_of[code[run]]
        again = np.concatenate([[False], (np.diff(people) == 0) & (np.diff(rollcall) == 0)])
        kept = ~again
        if again.any():
            differs = (np.diff(voter[run], prepend=0) != 0) | (np.diff(votes, prepend=0) != 0)
            starts = np.append(np.flatnonzero(kept), len(kept))
            doubtful = np.unique(np.searchsorted(starts, np.flatnonzero(again & differs)) - 1)
            plain = again.sum() - (np.diff(starts)[doubtful] - 1).sum()
            resolver.note_repeats(plain)
            for first, last in zip(starts[doubtful], starts[doubtful + 1], strict=True):
                rivals = slice(first, last)
                kept[rivals] = resolver.choose(
                    rollcall[first], voter[run][rivals], code[run][rivals]
                )
            kept_sizes -= np.bincount(rollcall[~kept], minlength=len(sizes))
        end = written + kept.sum()
        voter[written:end], code[written:end] = voter[run][kept], code[run][kept]
        written = end
    return Ordered(kept_sizes, voter[:written], code[:written])


class _Resolver:
    """Decides between a member's ballots in one roll call when they are not the same."""

    def __init__(
        self, voters: Voters, vote_of: np.ndarray, on_conflict: Callable, quality: Quality
    ) -> None:
        self.vote_of, self.on_conflict, self.quality = vote_of, on_conflict, quality
        self.record = voters.table["record"].to_numpy()
        self.party = voters.table["party"].to_numpy()
        self.name = voters.table["name"].map(fold).to_numpy()

    def note_repeats(self, count: int) -> None:
        self.quality.note("Repeated ballots", count, "Copies of another ballot; one is kept")

    def choose(self, rollcall: int, voter: np.ndarray, code: np.ndarray) -> np.ndarray:
        votes = self.vote_of[code]
        several_ids = len(set(self.record[voter])) == len(voter)
        if several_ids:  # A switcher's other id may be listed as absent.
            agree = len(set(votes.tolist()) - {ABSENT}) <= 1
        else:
            described = (set(column[voter]) - {""} for column in (self.name, self.party))
            agree = len(set(votes.tolist())) == 1 and all(len(kinds) <= 1 for kinds in described)
        if not agree:
            self.on_conflict(rollcall, voter, code)
            detail = "A member has ballots in one roll call that disagree; all are left out"
            self.quality.note("Conflicting ballots", len(voter), detail)
            return np.zeros(len(voter), dtype=bool)
        self.note_repeats(len(voter) - 1)
        best = np.lexsort((self.party[voter] == "", votes == ABSENT))[0]
        return np.arange(len(voter)) == best
