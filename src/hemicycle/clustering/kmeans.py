"""The K-means baseline, as a family like the DAA's.

No centre is ever formed. A point's squared distance from the mean of a class of n is
S / n - W / n², where S sums its squared distances to the members and W those among the members.
So the number of roll calls costs nothing, and for votes all sums are exact: no rounding decides a
tie, on any machine.
"""

from math import log

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.compiled import kernel
from hemicycle.clustering.distances import check_size, squared_distances
from hemicycle.clustering.family import Family
from hemicycle.clustering.partitions import renumber
from hemicycle.clustering.seeds import derive_seed

MAX_ROUNDS = 300


def run_kmeans(
    rows: NDArray, seed: np.random.SeedSequence, *, max_classes: int = 11, n_runs: int = 10
) -> Family:
    """One k-means++ start for each run and each class count from 2, as far as the rows allow.

    Examples
    --------
    >>> rows = np.array([[1, 1, 1], [1, 1, 0], [-1, -1, -1], [-1, -1, 0]])
    >>> run_kmeans(rows, np.random.SeedSequence(0), max_classes=2).classifications.tolist()
    [[0, 0, 1, 1]]
    """
    check_size(len(rows))
    squared = squared_distances(rows)
    n_distinct = len(np.unique(squared.argmin(axis=1)))
    class_counts = np.arange(2, min(max_classes, n_distinct) + 1)
    seeds = [derive_seed(seed, run) for run in range(n_runs)]
    runs = fit_from_starts(squared, draw_starts(squared, class_counts, seeds))
    return Family.from_runs(runs, class_counts - 1)


def draw_starts(
    squared: NDArray[np.float64], class_counts: NDArray, seeds: list[np.random.SeedSequence]
) -> NDArray[np.int64]:
    """By seed and class count (2, 3, ...): the points that k-means++ takes as centres, then -1s.

    It picks them one after another, each as the best of 2 + ln(count) tries. So counts with the
    same number of tries share one draw. The random numbers are those that scikit-learn would use.
    """
    most = int(class_counts.max(initial=1))
    n_tries = [2 + int(log(count)) for count in class_counts]
    largest_with = dict(zip(n_tries, class_counts.tolist(), strict=True))
    drawn = np.full((len(seeds), max(n_tries, default=0) + 1, most), -1)
    stream = np.random.RandomState(np.random.MT19937(0))
    for run, seed in enumerate(seeds):
        stream.seed(seed.generate_state(1)[0])
        uniforms = stream.random_sample(most * drawn.shape[1])
        for tries, count in largest_with.items():
            _pick_centres(squared, tries, uniforms, drawn[run, tries, :count])
    return np.where(np.arange(most) < class_counts[:, None], drawn[:, n_tries], -1).copy(order="C")


@kernel
def _pick_centres(
    squared: NDArray[np.float64], n_tries: int, uniforms: NDArray[np.float64], centres: NDArray
) -> None:
    n = len(squared)
    nearest, cumulative = np.full(n, np.inf), np.empty(n)
    centres[0] = int(uniforms[0] * n)
    for step in range(1, len(centres)):
        total = 0.0
        for point in range(n):
            nearest[point] = min(nearest[point], squared[centres[step - 1], point])
            total += nearest[point]
            cumulative[point] = total
        least = np.inf
        for attempt in range(n_tries):
            drawn = uniforms[1 + (step - 1) * n_tries + attempt] * total
            candidate = 0
            for point in range(n - 1):
                candidate += cumulative[point] < drawn
            remaining = 0.0
            for point in range(n):
                remaining += min(nearest[point], squared[candidate, point])
            if remaining < least:
                least, centres[step] = remaining, candidate


@kernel
def fit_from_starts(squared: NDArray[np.float64], starts: NDArray[np.int64]) -> NDArray[np.int32]:
    """Lloyd's algorithm from each of `draw_starts`. A tie goes to the centre drawn first."""
    n_runs, n_counts, most = starts.shape
    n = len(squared)
    runs = np.empty((n_runs, n_counts, n), np.int32)
    # The sums S pass from one fit to the next, as it is cheaper to move the points that differ.
    sums = np.zeros((most + 1, n))
    labels = np.full(n, most, np.int32)  # a spare class, which is never read
    wanted, least = np.empty(n, np.int32), np.empty(n)
    for run in range(n_runs):
        for step in range(n_counts):
            n_classes = step + 2
            for label in range(n_classes):
                _claim(squared[starts[run, step, label]], 1.0, 0.0, label, wanted, least)
            for n_rounds in range(MAX_ROUNDS):
                sizes = _fill_empty_classes(wanted, least, n_classes)
                n_moved = _move(squared, sums, labels, wanted)
                if n_rounds and not n_moved:
                    break
                within = np.zeros(n_classes)
                for point in range(n):
                    within[labels[point]] += sums[labels[point], point] / 2
                for label in range(n_classes):
                    _claim(sums[label], sizes[label], within[label], label, wanted, least)
            numbered = renumber(labels)
            for point in range(n):
                runs[run, step, point] = numbered[point]
    return runs


@kernel
def _claim(
    sums: NDArray[np.float64],
    size: float,
    within: float,
    label: int,
    wanted: NDArray[np.int32],
    least: NDArray[np.float64],
) -> None:
    """Give a class the points that are nearer to its mean than to that of any class before it."""
    for point in range(len(sums)):
        # One division of whole numbers, so that equal fractions are equal floats.
        distance = (size * sums[point] - within) / (size * size)
        nearer = (label == 0) | (distance < least[point])
        wanted[point] = label if nearer else wanted[point]
        least[point] = distance if nearer else least[point]


@kernel
def _fill_empty_classes(
    wanted: NDArray[np.int32], least: NDArray[np.float64], n_classes: int
) -> NDArray[np.float64]:
    """An empty class takes the point that is farthest from its centre. Returns the sizes."""
    sizes = np.zeros(n_classes)
    for label in wanted:
        sizes[label] += 1
    for label in range(n_classes):
        if not sizes[label]:
            farthest = -1
            for point in range(len(wanted)):
                if sizes[wanted[point]] > 1 and (farthest < 0 or least[point] > least[farthest]):
                    farthest = point
            sizes[wanted[farthest]] -= 1
            wanted[farthest], sizes[label] = label, 1
    return sizes


@kernel
def _move(
    squared: NDArray[np.float64],
    sums: NDArray[np.float64],
    labels: NDArray[np.int32],
    wanted: NDArray[np.int32],
) -> int:
    """Bring `labels` and `sums` into line with `wanted`, and count the points that moved."""
    n_moved = 0
    for point in range(len(labels)):
        old, new = labels[point], wanted[point]
        if old != new:
            for other in range(len(labels)):
                sums[old, other] -= squared[point, other]
            for other in range(len(labels)):
                sums[new, other] += squared[point, other]
            labels[point] = new
            n_moved += 1
    return n_moved
