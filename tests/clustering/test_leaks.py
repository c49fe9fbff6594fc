import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import make_blobs

from hemicycle import DAA
from hemicycle.clustering.daa.ensemble import run_ensemble
from hemicycle.clustering.daa.graph import build_neighbourhood
from hemicycle.clustering.leaks import _leaks, neighbour_shares
from hemicycle.clustering.partitions import adjusted_rand
from validation.shapes import SHAPES, planted_votes


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "shape",
    [
        "Two moons, noise 0.05",
        "Two rings, radii 1 and 0.5, noise 0.05",
        "Six blobs in five dimensions",
        "Parties of 238/92/64/56",
    ],
)
def test_labels_recover_known_classes(shape, seed):
    rows, classes = SHAPES[shape](seed)
    assert adjusted_rand(DAA(random_state=seed).fit_predict(rows), classes) >= 0.95


@pytest.mark.parametrize("parties", [(3, 3), (5, 4), (8, 7, 5), (95, 5)])
def test_labels_find_small_classes(parties):
    rows, classes = planted_votes(parties, 0)
    assert adjusted_rand(DAA(random_state=0).fit_predict(rows), classes) == 1


@pytest.mark.parametrize("n_dichotomies", [1, 2, 3])
def test_labels_use_as_many_classes_as_are_allowed(n_dichotomies):
    rows, _ = planted_votes((30, 25, 20, 15), 0)
    labels = DAA(n_dichotomies, metric="cityblock", random_state=0).fit_predict(rows)
    assert labels.max() <= n_dichotomies
    assert (labels.max() == 3) == (n_dichotomies == 3)


@pytest.mark.parametrize("unit", [1e-150, 1e150])
def test_labels_do_not_depend_on_the_unit(unit):
    rows, classes = make_blobs(90, n_features=5, random_state=0)
    daa = DAA(metric="precomputed", random_state=0).fit(squareform(pdist(rows)) * unit)
    assert adjusted_rand(daa.labels_, classes) == 1
    assert (daa.classifications_ == daa.labels_).all(axis=1).any()


def test_leaks_equal_a_sum_over_pairs_of_rows():
    matrix = squareform(pdist(np.random.default_rng(0).random((40, 2))))
    family = run_ensemble(build_neighbourhood(matrix), np.random.SeedSequence(0), n_runs=3)
    shares = neighbour_shares(matrix)
    assert shares.sum(axis=1) == pytest.approx(1)
    for labels, found in zip(family.classifications, _leaks(shares, family), strict=True):
        leaks = [shares[labels == c][:, labels != c].sum(axis=1).mean() for c in set(labels)]
        assert found == pytest.approx([sum(leaks), max(leaks)])
