"""Whole groups that part from their bloc, or join another, for some of the time."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.blocs.contrasts import distance, separation
from hemicycle.clustering.blocs.steps import Rate, Step
from hemicycle.clustering.blocs.tallies import NONE, Ballots, Labels, Tally, line_of
from hemicycle.clustering.blocs.thresholds import (
    GROUP_EVIDENCE,
    LASTING,
    MARGIN,
    MIN_SITTINGS,
    SEPARATION,
)
from hemicycle.clustering.blocs.wings import wings_among

Seats = NDArray[np.bool_]
"""By group and sitting: which groups make up a side, and when."""


class Alignment:
    """Which bloc each group is in at each sitting."""

    def __init__(self, ballots: Ballots, groups: Labels, bloc_of: Labels) -> None:
        self.blocs = np.repeat(bloc_of[:, None], ballots.n_sittings, axis=1)
        """By group and sitting."""
        self.steps: dict[int, Step] = {}
        """By sitting: the step in two sides' disagreement at which groups changed bloc."""
        self._ballots, self._groups = ballots, groups
        self._tallies = ballots.tally(groups)
        self._sizes = np.bincount(groups)
        for wing in wings_among(bloc_of):
            if (self.blocs[wing] == bloc_of[wing]).all():  # or else it has left with another
                self._try_parting(wing)
        by_size = sorted(np.unique(self.blocs), key=lambda bloc: self._size(self.blocs == bloc))
        for rank, bloc in enumerate(by_size):
            for larger in by_size[rank + 1 :]:
                self._try_joining(bloc, larger)

    def tally(self, side: Seats) -> Tally:
        tally = np.zeros_like(self._tallies[0])
        for group in np.flatnonzero(side.any(axis=1)):
            tally += self._tallies[group] * side[group, self._ballots.sitting]
        return tally

    def alone(self, group: int) -> Seats:
        side = np.zeros(self.blocs.shape, bool)
        side[group] = True
        return side

    def _try_parting(self, wing: int) -> None:
        bloc, new = self.blocs[wing, 0], self.blocs.max() + 1
        leaving = self.alone(wing)
        rest = (self.blocs == bloc) & ~leaving
        for span in self._spans(leaving, rest, apart=True):
            for group in np.flatnonzero(rest[:, span].all(axis=1))[1:]:
                other = self.alone(group)
                to_wing = self._distance(other, leaving, span)
                if to_wing < self._distance(other, rest & ~other, span):
                    self.blocs[group, span] = new
            self.blocs[wing, span] = new

    def _try_joining(self, bloc: int, larger: int) -> None:
        joining, host = self.blocs == bloc, self.blocs == larger
        spans = list(self._spans(joining, host, apart=False))
        if not (spans or joining.any(axis=0).all()):  # It may have gone straight between two blocs.
            apart = separation(self._ballots_of(joining), self._ballots_of(host), self._ballots)
            spans = [slice(None)] if apart < SEPARATION else []
        for span in spans:
            self.blocs[:, span][(joining & host.any(axis=0))[:, span]] = larger

    def _spans(self, a: Seats, b: Seats, apart: bool) -> Iterator[slice]:
        """When two sides were apart, or when together: if they were clearly each at some time."""
        ballots, line_a, line_b = self._ballots, line_of(self.tally(a)), line_of(self.tally(b))
        rate = Rate.of(ballots, line_a != line_b, (line_a != NONE) & (line_b != NONE))
        rate = rate._replace(needed=GROUP_EVIDENCE)
        if not (steps := rate.find_steps(0, ballots.n_sittings)):
            return
        edges = [0, *(step.sitting for step in steps), ballots.n_sittings]
        sides = (self._ballots_of(a), self._ballots_of(b), ballots)

        def level(start: int, stop: int) -> float:
            return separation(*(side.between(start, stop) for side in sides)) / SEPARATION

        # Each stretch keeps the state of the one before until it is clearly in the other.
        levels = [level(start, stop) for start, stop in pairwise(edges)]
        clear = [(i, value > 1) for i, value in enumerate(levels) if _is_clear(value)]
        turns = [
            next(edges[k] for k in range(i + 1, j + 1) if (levels[k] > 1) == state)
            for (i, earlier), (j, state) in pairwise(clear)
            if state != earlier
        ]
        days = ballots.sitting_days
        while episodes := [
            pair for pair in pairwise(turns) if days[pair[1]] - days[pair[0]] < LASTING
        ]:
            turns = [turn for turn in turns if turn not in episodes[0]]
        if not turns:
            return
        edges = [0, *turns, ballots.n_sittings]
        dated = [0]
        for start, turn, stop in zip(edges, edges[1:], edges[2:], strict=False):
            step = rate.find_step(start, stop)
            decisive = step and _is_clear(level(start, turn)) and _is_clear(level(turn, stop))
            if not (step and decisive and step.earliest <= turn <= step.latest):
                step = next(s for s in steps if s.sitting == turn)._replace(abrupt=False)
            dated.append(self._record(step))
        spans = [slice(*span) for span in pairwise([*dated, ballots.n_sittings])]
        yield from spans[clear[0][1] != apart :: 2]

    def _record(self, step: Step) -> int:
        """The sitting of a change. One that is too near to tell from another is the same."""
        near = (sitting for sitting in self.steps if abs(sitting - step.sitting) < MIN_SITTINGS / 2)
        sitting = next(near, step.sitting)
        self.steps.setdefault(sitting, step)
        return sitting

    def _ballots_of(self, side: Seats) -> Ballots:
        """Those that its members cast while they were on that side."""
        rows = side[self._groups].any(axis=1)
        then = side[:, self._ballots.sitting][self._groups[rows]]
        choices = np.where(then, self._ballots.choices[rows], np.int8(NONE))
        return replace(self._ballots, choices=choices)

    def _distance(self, a: Seats, b: Seats, span: slice) -> float:
        columns = slice(*self._ballots.sitting_starts[[span.start, span.stop]])
        tally_a, tally_b = (self.tally(side)[:, columns] for side in (a, b))
        return distance(tally_a, tally_b, self._ballots.disagreement[columns])

    def _size(self, side: Seats) -> int:
        return int((self._sizes @ side).max(initial=0))


def _is_clear(level: float) -> bool:
    return level <= 1 / MARGIN or level >= MARGIN
