"""Where a rate, known sitting by sitting, steps from one level to another."""

from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.blocs.tallies import Ballots
from hemicycle.clustering.blocs.thresholds import ABRUPT, EVIDENCE, LASTING, MIN_DAYS, MIN_SITTINGS


class Step(NamedTuple):
    sitting: int
    """The first at the new level."""
    earliest: int
    latest: int
    """It lies from `earliest` to `latest` with a chance of 95%."""
    before: float
    after: float
    abrupt: bool
    """Whether the rate jumped, and did not drift."""


class Rate(NamedTuple):
    """Hits and trials by sitting."""

    hits: NDArray[np.float32]
    trials: NDArray[np.float32]
    days: NDArray[np.int64]
    needed: float = EVIDENCE
    """The evidence that a step needs."""

    @classmethod
    def of(cls, ballots: Ballots, hits: NDArray[np.bool_], trials: NDArray[np.bool_]) -> Self:
        """From hits and trials by roll call."""
        return cls(*ballots.weigh(hits, trials), ballots.sitting_days)

    def find_steps(self, start: int, stop: int) -> list[Step]:
        """Every step, in order of time, by binary segmentation."""
        if not (step := self.find_step(start, stop)):
            return []
        return [*self.find_steps(start, step.sitting), step, *self.find_steps(step.sitting, stop)]

    def find_step(self, start: int, stop: int, min_days: int = MIN_DAYS) -> Step | None:
        """The likeliest step from sitting `start` up to `stop`, if the evidence is enough."""
        hits, trials = (
            np.append(0, np.cumsum(values[start:stop], dtype=float))
            for values in (self.hits, self.trials)
        )
        evidence = (
            _log_likelihood(hits, trials)
            + _log_likelihood(hits[-1] - hits, trials[-1] - trials)
            - _log_likelihood(hits[-1], trials[-1])
        )
        if evidence.max() < self.needed:
            return None
        telling = start + np.flatnonzero(self.trials[start:stop])
        sides = np.split(telling, [np.searchsorted(telling, start + _quantiles(evidence)[1])])
        if min(map(len, sides)) < MIN_SITTINGS:
            return None
        evidence /= self._dispersion(sides)
        earliest, at, latest = _quantiles(evidence)
        before, after = map(self._mean, sides)
        near = self._mean(np.array_split(sides[1], 3)[0]) - self._mean(
            np.array_split(sides[0][::-1], 3)[0]
        )
        abrupt = near * (after - before) > ABRUPT * (after - before) ** 2
        n_days = min(np.ptp(self.days[side]) for side in sides)
        if evidence.max() < self.needed or n_days < (min_days if abrupt else LASTING):
            return None
        return Step(start + at, start + earliest, start + latest, before, after, abrupt)

    def _mean(self, sittings: NDArray[np.intp]) -> float:
        return float(self.hits[sittings].sum() / self.trials[sittings].sum())

    def _dispersion(self, sides: list[NDArray[np.intp]]) -> float:
        """How many times more than by chance the rate varies within the sides, and at least 1.

        A member who sides with others on one subject swings with the agenda, week after week.
        """
        deviance, n_free = 0.0, 0
        for side in sides:
            firsts = np.arange(0, len(side), MIN_SITTINGS // 2)
            hits, trials = (np.add.reduceat(v[side], firsts, dtype=float) for v in self[:2])
            pooled = _log_likelihood(hits.sum(), trials.sum())
            deviance += 2 * float(_log_likelihood(hits, trials).sum() - pooled)
            n_free += len(firsts) - 1
        return max(deviance / n_free, 1)


def _log_likelihood(hits: NDArray, trials: NDArray) -> NDArray[np.float64]:
    counts = np.maximum([hits, trials - hits], 1e-9)
    return (counts * np.log(counts / counts.sum(axis=0))).sum(axis=0)


def _quantiles(evidence: NDArray[np.float64]) -> list[int]:
    chances = np.cumsum(np.exp(evidence - evidence.max()))
    return np.searchsorted(chances / chances[-1], [0.025, 0.5, 0.975]).tolist()
