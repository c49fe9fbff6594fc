"""The K-means baseline, as a family like the DAA's."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from math import log

import numpy as np
from numpy.typing import NDArray
from sklearn import config_context
from sklearn.cluster import KMeans, kmeans_plusplus
from threadpoolctl import threadpool_limits

from hemicycle.clustering.family import Family
from hemicycle.clustering.partitions import renumber
from hemicycle.clustering.seeds import derive_seed


def run_kmeans(
    rows: NDArray, seed: np.random.SeedSequence, *, max_classes: int = 11, n_runs: int = 10
) -> Family:
    """One k-means++ start for each run and each class count from 2, as far as the rows allow."""
    n_distinct = len({row.tobytes() for row in rows})
    class_counts = np.arange(2, min(max_classes, n_distinct) + 1)
    points = rows.astype(np.float32)
    runs = np.empty((n_runs, len(class_counts), len(rows)), np.int32)
    # Threads would sum in another order, and the rounding decides ties between centres.
    with threadpool_limits(1), config_context(assume_finite=True, skip_parameter_validation=True):
        for run, labels in enumerate(runs):
            for step, start in enumerate(draw_starts(rows, class_counts, derive_seed(seed, run))):
                model = KMeans(len(start), init=points[start], n_init=1, tol=0)
                labels[step] = renumber(model.fit(points).labels_)
    return Family.from_runs(runs, class_counts - 1)


def draw_starts(
    rows: NDArray, class_counts: Iterable[int], seed: np.random.SeedSequence
) -> Iterator[NDArray[np.intp]]:
    """For each of the rising class counts, the rows that k-means++ takes as centres.

    It picks them one after another, each as the best of 2 + ln(count) tries. So counts with the
    same number of tries can share one draw, which halves the time of the whole baseline.
    """
    points, state = rows.astype(np.float64), seed.generate_state(1)[0]
    for _, group in groupby(class_counts, lambda count: int(log(count))):
        counts = list(group)
        _, centres = kmeans_plusplus(points, counts[-1], random_state=state)
        yield from (centres[:count] for count in counts)
