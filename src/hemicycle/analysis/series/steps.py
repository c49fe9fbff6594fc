"""Change points: where a series steps from one lasting level to another."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hemicycle.analysis.series.movement import SIGNIFICANCE

Floats = NDArray[np.float64]
Places = NDArray[np.intp]

N_ORDERS = 999
"""Random orders of the windows, against which a step is judged."""
_SHARES = (0.7, 0.3)
"""How the chance of a false alarm is divided between a single step and an episode."""
_EPISODE_STAYS = 4
"""The longest episode, in shortest stays. The ends of a longer one are found as single steps."""
_DOUBT = 7.35
"""Siegmund's 95% bound on twice the log likelihood ratio of a change point's place."""


class Step(NamedTuple):
    """Places are those of the first window at the new level."""

    place: int
    earliest: int
    latest: int
    before: float
    after: float
    p: float


def find_steps(
    values: Floats, variances: Floats, min_stay: int, rng: np.random.Generator
) -> list[Step]:
    """Binary segmentation of independent windows, into levels of `min_stay` or more.

    Each cut is judged against the same windows in random order. Real movement that does not last
    is as large in any order, so it makes no step.
    """
    if len(values) < 2 * min_stay:
        return []
    # Differences between neighbours measure passing movement almost regardless of the steps.
    passing = max(np.mean(np.diff(values) ** 2) / 2 - variances.mean(), 0)
    weights = 1 / (variances + passing)
    cuts = list(_cut(values, weights, min_stay, rng))
    edges = [0, *(place for place, _ in cuts), len(values)]
    steps = []
    for start, (place, p), stop in zip(edges, cuts, edges[2:], strict=False):
        places = np.arange(start + min_stay, stop - min_stay + 1)
        gains = _gains(values[start:stop], weights[start:stop], 0 * places, places - start)
        earliest, latest = places[gains >= gains[places == place] - _DOUBT][[0, -1]]
        before, after = (
            float(np.average(values[level], weights=weights[level]))
            for level in (slice(start, place), slice(place, stop))
        )
        steps.append(Step(place, earliest, latest, before, after, p))
    return steps


def _cut(
    values: Floats, weights: Floats, min_stay: int, rng: np.random.Generator
) -> Iterator[tuple[int, float]]:
    """The places and p-values of the cuts, in order: of one step, or else of an episode's two."""
    n = len(values)
    if n < 2 * min_stay:
        return
    orders = np.vstack([np.arange(n), rng.permuted(np.tile(np.arange(n), (N_ORDERS, 1)), axis=1)])
    for share, (starts, stops) in zip(_SHARES, _stretches(n, min_stay), strict=True):
        if not len(starts):
            continue
        gains = _gains(values[orders], weights[orders], starts, stops)
        # An order that ties with the real one must count, however it was rounded.
        p = np.mean(gains.max(axis=1) >= gains[0].max() - 1e-6) / share
        if p < SIGNIFICANCE:
            best = gains[0].argmax()
            for start, stop in pairwise(sorted({0, starts[best], stops[best], n})):
                if start:
                    yield start, p
                within = _cut(values[start:stop], weights[start:stop], min_stay, rng)
                yield from ((start + place, its_p) for place, its_p in within)
            return


def _stretches(n: int, min_stay: int) -> tuple[tuple[Places, Places], ...]:
    """The starts and stops of stretches that may differ from the rest: openings, and episodes."""
    places = np.arange(min_stay, n - min_stay + 1)
    starts, lengths = np.meshgrid(places, np.arange(min_stay, _EPISODE_STAYS * min_stay + 1))
    inside = starts + lengths <= n - min_stay
    return (0 * places, places), (starts[inside], (starts + lengths)[inside])


def _gains(values: Floats, weights: Floats, starts: Places, stops: Places) -> Floats:
    """Along the last axis: the weighted squares explained by giving each stretch its own level."""
    total = weights.sum(axis=-1, keepdims=True)
    centred = values - (weights * values).sum(axis=-1, keepdims=True) / total
    sums = np.insert(np.cumsum([weights, weights * centred], axis=-1), 0, 0, axis=-1)
    inside, excess = sums[..., stops] - sums[..., starts]
    return excess**2 * total / (inside * (total - inside))
