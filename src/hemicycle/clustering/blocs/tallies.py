"""Ballots counted by group, and how well each member fits each group."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.blocs.thresholds import SITTING_WEIGHT
from hemicycle.clustering.compiled import kernel

NONE = -1
"""No ballot, no line, or no group."""

_BLOCK = 64

Labels = NDArray[np.intp]
Tally = NDArray[np.float32]
"""By option and roll call: how many chose it. Leading axes, if any, are groups."""


@dataclass(frozen=True)
class Ballots:
    """Who chose which option in which roll call."""

    choices: NDArray[np.int8]
    """By member and roll call: an option, counted from 0, or `NONE`."""
    day: NDArray[np.int64]
    """Each roll call's day, in order of time. The roll calls of one day are a sitting."""
    n_options: int
    with_absence: bool = False
    """Whether the last option is not to vote."""

    def __len__(self) -> int:
        return len(self.choices)

    @property
    def n_votes(self) -> int:
        """How many of the options are votes cast."""
        return self.n_options - self.with_absence

    @cached_property
    def sitting_days(self) -> NDArray[np.int64]:
        return np.unique(self.day)

    @cached_property
    def sitting(self) -> NDArray[np.intp]:
        """Each roll call's sitting, counted from 0."""
        return np.searchsorted(self.sitting_days, self.day)

    @property
    def n_sittings(self) -> int:
        return len(self.sitting_days)

    @cached_property
    def sitting_starts(self) -> NDArray[np.intp]:
        """The first roll call of each sitting, and then the number of roll calls."""
        return np.searchsorted(self.sitting, np.arange(self.n_sittings + 1))

    def of_members(self, rows: NDArray) -> Self:
        return replace(self, choices=self.choices[rows])

    def between(self, start: int, stop: int) -> Self:
        """The sittings from `start` up to `stop`, and the members who have a ballot in them."""
        columns = slice(*self.sitting_starts[[start, stop]])
        choices = self.choices[:, columns]
        return replace(self, choices=choices[(choices != NONE).any(axis=1)], day=self.day[columns])

    def cast(self) -> Self:
        """With absence as no ballot."""
        choices = np.where(self.choices < self.n_votes, self.choices, np.int8(NONE))
        return replace(self, choices=choices, n_options=self.n_votes, with_absence=False)

    def contested(self) -> Self:
        """Without the roll calls in which all chose alike."""
        columns = np.flatnonzero(self.disagreement)
        choices = self.choices.take(columns, axis=1)
        return replace(self, choices=choices, day=self.day[columns])

    def tally(self, labels: Labels, at_least: int = 0) -> Tally:
        """Each group's tally. Members labelled `NONE` are not counted."""
        n_groups = max(int(labels.max(initial=NONE)) + 1, at_least)
        return _tally(self.choices, labels, n_groups, self.n_options)

    @cached_property
    def total(self) -> Tally:
        return self.tally(np.zeros(len(self), np.intp), 1)[0]

    @cached_property
    def disagreement(self) -> NDArray[np.float32]:
        return disagreement_within(self.total)

    def fit(self, labels: Labels) -> NDArray[np.float32]:
        """By member and group: how well the group's other members foretell the member's ballots."""
        return _fit(self.choices, labels, self.tally(labels), np.zeros_like(self.sitting), 1)[0]

    def fit_by_sitting(self, labels: Labels) -> NDArray[np.float32]:
        return _fit(self.choices, labels, self.tally(labels), self.sitting, self.n_sittings)

    def by_sitting(self, values: NDArray) -> NDArray[np.float32]:
        """The sums over each sitting's roll calls, which are the last axis."""
        return np.add.reduceat(values, self.sitting_starts[:-1], axis=-1, dtype=np.float32)

    def weigh(self, hits: NDArray, trials: NDArray) -> tuple[NDArray, NDArray]:
        """Hits and trials by sitting, scaled down where it had more than `SITTING_WEIGHT`."""
        n_trials = self.by_sitting(trials)
        scale = SITTING_WEIGHT / np.maximum(n_trials, SITTING_WEIGHT)
        return self.by_sitting(hits & trials) * scale, n_trials * scale


def disagreement_within(tally: Tally) -> NDArray[np.float32]:
    """By roll call: the chance that two of the group's voters chose differently."""
    n = tally.sum(axis=-2)
    return (n * n - (tally * tally).sum(axis=-2)) / np.maximum(n * (n - 1), 1)


def line_of(tally: Tally) -> NDArray[np.int8]:
    """By roll call: the option that most chose, or `NONE` if there is a tie or nobody voted."""
    leading = tally == tally.max(axis=-2, keepdims=True)
    options = np.arange(tally.shape[-2], dtype=np.int8)[:, None]
    clear = (leading.sum(axis=-2, dtype=np.int8) == 1) & tally.any(axis=-2)
    return np.where(clear, (leading * options).sum(axis=-2, dtype=np.int8), np.int8(NONE))


def lines_without_self(ballots: Ballots, labels: Labels) -> NDArray[np.int8]:
    """By member and roll call: the line of the others in their group."""
    n_options, columns = ballots.n_options, np.arange(len(ballots.day))
    own = np.eye(n_options + 1, n_options, dtype=np.float32)[:, :, None]  # The last is no ballot.
    lines = np.full_like(ballots.choices, NONE)
    for group, tally in enumerate(ballots.tally(labels)):
        rows = labels == group
        lines[rows] = line_of(tally - own)[ballots.choices[rows], columns]
    return lines


def by_size(labels: Labels) -> Labels:
    """Groups numbered from the largest, without gaps. `NONE` stays."""
    grouped = labels != NONE
    _, first, group, sizes = np.unique(
        labels[grouped], return_index=True, return_inverse=True, return_counts=True
    )
    numbered = np.full(len(labels), NONE)
    numbered[grouped] = np.argsort(np.lexsort([first, -sizes]))[group]
    return numbered


@kernel
def _tally(choices: NDArray[np.int8], labels: Labels, n_groups: int, n_options: int) -> Tally:
    tally = np.zeros((n_groups, n_options, choices.shape[1]), np.float32)
    for member, group in enumerate(labels):
        if group != NONE:
            row = choices[member]
            for option in range(n_options):
                counts = tally[group, option]
                for rollcall in range(len(row)):
                    counts[rollcall] += np.float32(row[rollcall] == option)
    return tally


@kernel
def _fit(
    choices: NDArray[np.int8], labels: Labels, tally: Tally, part: NDArray[np.intp], n_parts: int
) -> NDArray[np.float32]:
    """Sums of the quadratic score 2·p(chosen) - Σp², by part of the roll calls, member and group.

    Unlike a likelihood, it does not draw a dissenter to whichever group is the loosest. A group's
    shares p count one more voter who is like everyone, which stands in when the group is away.
    """
    n_groups, n_options, n_rollcalls = tally.shape
    fit = np.zeros((n_parts, len(choices), n_groups), np.float32)
    # A few roll calls at a time, so that their scores stay in the processor's cache.
    outside = np.zeros((_BLOCK, n_options + 1, n_groups), np.float32)  # The last row is no ballot.
    inside = outside.copy()
    start = 0
    while start < n_rollcalls:
        stop = min(start + _BLOCK, np.searchsorted(part, part[start], "right"))
        for rollcall in range(start, stop):
            _score(tally, rollcall, outside[rollcall - start], inside[rollcall - start])
        for member, own in enumerate(labels):
            sums, row = fit[part[start], member], choices[member, start:stop]
            for i, option in enumerate(row):
                for group in range(n_groups):
                    sums[group] += outside[i, option, group]
            if own != NONE:
                correction = np.float32(0)
                for i, option in enumerate(row):
                    correction += inside[i, option, own] - outside[i, option, own]
                sums[own] += correction
        start = stop
    return fit


@kernel
def _score(tally: Tally, rollcall: int, outside: NDArray, inside: NDArray) -> None:
    """Fill in, by option and group, the score of an outsider's ballot and of a member's own."""
    n_groups, n_options, _ = tally.shape
    everyone = np.zeros(n_options)
    for group in range(n_groups):
        for option in range(n_options):
            everyone[option] += tally[group, option, rollcall]
    everyone /= max(everyone.sum(), 1)
    for group in range(n_groups):
        size = squares = 1e-9
        for option in range(n_options):
            count = tally[group, option, rollcall] + everyone[option]
            size += count
            squares += count * count
        of_all, of_others = 1 / size, 1 / max(size - 1, 1)
        for option in range(n_options):
            count = tally[group, option, rollcall] + everyone[option]
            outside[option, group] = (2 * count - squares * of_all) * of_all
            others = squares - 2 * count + 1
            inside[option, group] = (2 * (count - 1) - others * of_others) * of_others
