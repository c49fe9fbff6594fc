import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import make_circles, make_moons
from sklearn.metrics import adjusted_rand_score, pairwise_distances
from sklearn.utils.estimator_checks import parametrize_with_checks

from hemicycle import DAA, HemicycleError


def parties(sizes, stray, seed):
    rng = np.random.default_rng(seed)
    party = np.repeat(np.arange(len(sizes)), sizes)
    lines = rng.choice([-1, 1], (len(sizes), 80))[party]
    return np.where(rng.random(lines.shape) < stray, -lines, lines), party


def best_in_family(rows, truth):
    family = DAA(random_state=0).fit(rows).classifications_
    return max(adjusted_rand_score(truth, labels) for labels in family)


@parametrize_with_checks([DAA(n_runs=3, n_paths=200)])
def test_scikit_learns_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("seed", range(3))
def test_the_family_holds_moons_rings_and_parties(seed):
    assert best_in_family(*make_moons(300, noise=0.05, random_state=seed)) >= 0.95
    assert best_in_family(*make_circles(300, noise=0.05, factor=0.5, random_state=seed)) >= 0.95
    assert best_in_family(*parties([60] * (2 + 2 * seed), 0.05, seed)) >= 0.95


@pytest.mark.parametrize("sizes", [(150, 150, 150), (238, 120, 92), (10, 10, 10)])
def test_three_disciplined_parties_are_simple(sizes):
    rows, party = parties(sizes, 0, 0)
    daa = DAA(random_state=0).fit(rows)
    assert daa.complexity_ < 0.15
    assert daa.labels_.tolist() == party.tolist()


@pytest.mark.parametrize("n", [1, 2, 50])
def test_rows_that_are_all_alike_have_no_classification(n):
    daa = DAA().fit(np.ones((n, 3)))
    assert (daa.complexity_, daa.classifications_.shape, len(daa.counts_)) == (0, (0, n), 0)
    assert daa.labels_.tolist() == [0] * n


def test_two_rows_have_one_classification():
    daa = DAA().fit([[0], [1]])
    assert (daa.classifications_.tolist(), daa.counts_.tolist()) == ([[0, 1]], [10])


@pytest.mark.parametrize("metric", ["euclidean", "hamming", "cityblock", "precomputed"])
def test_neither_row_order_nor_threads_change_the_result(metric):
    rows = parties([30, 30, 20], 0.2, 1)[0]
    order = np.random.default_rng(0).permutation(len(rows))
    shuffled = rows[order]
    if metric == "precomputed":
        rows, shuffled = cdist(rows, rows), cdist(shuffled, shuffled)
    first = DAA(metric=metric, random_state=3).fit(rows)
    second = DAA(metric=metric, random_state=3, n_jobs=2).fit(shuffled)
    assert first.counts_.tolist() == second.counts_.tolist()
    for ours, theirs in zip(first.classifications_, second.classifications_, strict=True):
        assert len(set(zip(ours[order], theirs, strict=True))) == len(set(ours)) == len(set(theirs))


def test_the_seed_matters():
    rows = parties([80], 0.3, 0)[0]
    first, second = (DAA(random_state=seed).fit(rows).counts_.tolist() for seed in (0, 1))
    assert first != second


def test_disagreement_skips_missing_entries():
    rows, party = parties([20, 20], 0, 0)
    rows = np.where(np.random.default_rng(0).random(rows.shape) < 0.5, np.nan, rows)
    daa = DAA(metric="disagreement", random_state=0).fit(rows)
    assert daa.classifications_[0].tolist() == party.tolist()


def test_a_matrix_with_rounding_errors_is_accepted():
    points, truth = make_moons(100, noise=0.03, random_state=0)
    daa = DAA(metric="precomputed", random_state=0).fit(pairwise_distances(points))
    assert any(adjusted_rand_score(truth, labels) == 1 for labels in daa.classifications_)


@pytest.mark.parametrize(
    ("matrix", "message"),
    [(np.zeros((2, 3)), "square"), ([[0, 1], [2, 0]], "symmetric"), (np.eye(2), "similarities")],
)
def test_a_matrix_that_is_no_dissimilarity_is_refused(matrix, message):
    with pytest.raises(HemicycleError, match=message):
        DAA(metric="precomputed").fit(matrix)


def test_labels_of_ballots_are_blocs_whatever_is_missing():
    rows, party = parties([60, 30, 6], 0.05, 2)
    rows = np.where(np.random.default_rng(0).random(rows.shape) < 0.3, np.nan, rows)
    for metric in ("disagreement", "nan_euclidean"):
        assert DAA(metric=metric, random_state=0).fit_predict(rows).tolist() == party.tolist()
    assert not DAA(random_state=0).fit_predict(parties([80], 0.1, 0)[0]).any()


def test_measurements_may_be_missing():
    rng = np.random.default_rng(0)
    truth = np.repeat([0, 1, 2], 30)
    rows = rng.normal(0, 5, (3, 12))[truth] + rng.normal(size=(90, 12))
    rows[rng.random(rows.shape) < 0.2] = np.nan
    assert DAA(metric="nan_euclidean", random_state=0).fit_predict(rows).tolist() == truth.tolist()
    with pytest.raises(ValueError, match="nan_euclidean"):
        DAA().fit(rows)


@pytest.mark.parametrize("wrong", [{"n_runs": 0}, {"n_paths": 1.5}, {"split": "x"}, {"metric": 1}])
def test_a_wrong_parameter_is_named(wrong):
    with pytest.raises((TypeError, ValueError), match=next(iter(wrong))):
        DAA(**wrong).fit([[0], [1]])
