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
_EPISODE_THIRDS = np.arange(3, 13)
"""Episodes' lengths, in thirds of the shortest stay. A longer one's ends are single steps."""
_WINDOWS_AT_ONCE = 50_000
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
    kinds = [
        (share, starts, stops)
        for share, (starts, stops) in zip(_SHARES, _stretches(n, min_stay), strict=True)
        if len(starts)
    ]
    by_chance = np.hstack(
        [
            [_gains(values[orders], weights[orders], *kind[1:]).max(axis=1) for kind in kinds]
            for orders in _random_orders(n, rng)
        ]
    )
    for (share, starts, stops), rivals in zip(kinds, by_chance, strict=True):
        gains = _gains(values, weights, starts, stops)
        # An order that ties with the real one must count, however it was rounded.
        p = (1 + np.count_nonzero(rivals >= gains.max() - 1e-6)) / (1 + N_ORDERS) / share
        if p < SIGNIFICANCE:
            best = gains.argmax()
            for start, stop in pairwise(sorted({0, starts[best], stops[best], n})):
                if start:
                    yield start, p
                within = _cut(values[start:stop], weights[start:stop], min_stay, rng)
                yield from ((start + place, its_p) for place, its_p in within)
            return


def _random_orders(n: int, rng: np.random.Generator) -> Iterator[Places]:
    """One to a row, and so few at a time that a long series needs little memory."""
    at_once = _WINDOWS_AT_ONCE // n + 1
    for done in range(0, N_ORDERS, at_once):
        yield rng.permuted(np.tile(np.arange(n), (min(at_once, N_ORDERS - done), 1)), axis=1)


def _stretches(n: int, min_stay: int) -> tuple[tuple[Places, Places], ...]:
    """The starts and stops of stretches that may differ from the rest: openings, and episodes."""
    places = np.arange(min_stay, n - min_stay + 1)
    starts, lengths = np.meshgrid(places, np.unique(min_stay * _EPISODE_THIRDS // 3))
    inside = starts + lengths <= n - min_stay
    return (0 * places, places), (starts[inside], (starts + lengths)[inside])


def _gains(values: Floats, weights: Floats, starts: Places, stops: Places) -> Floats:
    """Along the last axis: the weighted squares explained by giving each stretch its own level."""
    total = weights.sum(axis=-1, keepdims=True)
    centred = values - (weights * values).sum(axis=-1, keepdims=True) / total
    sums = np.insert(np.cumsum([weights, weights * centred], axis=-1), 0, 0, axis=-1)
    inside, excess = sums[..., stops] - sums[..., starts]
    return excess**2 * total / (inside * (total - inside))
