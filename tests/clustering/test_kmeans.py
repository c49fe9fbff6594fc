from fractions import Fraction

import numpy as np
import pytest
from sklearn.cluster import KMeans, kmeans_plusplus

from hemicycle.clustering.distances import squared_distances
from hemicycle.clustering.kmeans import draw_starts, fit_from_starts, run_kmeans
from hemicycle.clustering.partitions import renumber

SEEDS = [np.random.SeedSequence(seed) for seed in range(3)]


def fits(rows, most):
    squared = squared_distances(rows)
    starts = draw_starts(squared, np.arange(2, most + 1), SEEDS)
    runs = fit_from_starts(squared, starts)
    for run, step in np.ndindex(runs.shape[:2]):
        yield SEEDS[run], starts[run, step, : step + 2], runs[run, step].tolist()


def lloyd_in_fractions(rows, start):
    points = rows.astype(object) * Fraction(1)
    centres, labels = points[start], None
    while True:
        nearest = ((points[:, None] - centres) ** 2).sum(axis=2).argmin(axis=1)
        if np.array_equal(nearest, labels):
            return renumber(labels.astype(np.int32)).tolist()
        labels = nearest
        centres = np.array([points[labels == label].mean(axis=0) for label in range(len(start))])


@pytest.mark.parametrize("shape", [(80, 5), (40, 300)])
def test_without_ties_starts_and_classes_are_scikit_learns(shape):
    rows = np.random.default_rng(0).integers(-1000, 1000, shape)
    for seed, start, labels in fits(rows, 22):
        points, state = rows.astype(float), seed.generate_state(1)[0]
        assert start.tolist() == kmeans_plusplus(points, len(start), random_state=state)[1].tolist()
        model = KMeans(len(start), init=points[start], n_init=1, tol=0).fit(points)
        assert labels == renumber(model.labels_).tolist()


def test_ties_between_votes_go_as_in_exact_arithmetic():
    rows = np.random.default_rng(1).integers(-1, 2, (30, 4))
    for _, start, labels in fits(rows, 7):
        assert labels == lloyd_in_fractions(rows, start)


def test_a_class_that_loses_its_points_takes_the_farthest():
    # After one round the middle class, 3 and 10, loses both to its neighbours.
    rows = np.array([[0], [1], [3], [10], [11], [11], [18]])
    starts = np.array([[[0, 6, -1], [0, 2, 6]]])
    labels = fit_from_starts(squared_distances(rows), starts)[0, 1]
    assert labels.tolist() == [0, 0, 0, 1, 1, 1, 2]


def test_there_are_no_more_classes_than_distinct_rows():
    rows = np.repeat([[0, 0], [0, 1], [9, 9]], 6, axis=0)
    family = run_kmeans(rows, SEEDS[0])
    assert family.counts.tolist() == [10, 10]
    assert family.classifications[:, ::6].tolist() == [[0, 0, 1], [0, 1, 2]]
    assert run_kmeans(rows[:6], SEEDS[0]).generated.shape == (10, 0)
