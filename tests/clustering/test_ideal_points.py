import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.special import expit
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

from hemicycle import HemicycleError
from hemicycle.clustering.ideal_points import fit_ideal_points
from hemicycle.clustering.ideal_points_estimator import IdealPoints
from validation.positions import covered, plant


@pytest.fixture(scope="module")
def votes():
    return plant(100, 300, 2, True, np.random.default_rng(0))[0]


@pytest.mark.parametrize("polarised", [False, True])
@pytest.mark.parametrize("n_axes", [1, 2])
def test_intervals_cover_the_truth(n_axes, polarised):
    rng = np.random.default_rng(1)
    shares = []
    for _ in range(4):
        votes, truth = plant(150, 400, n_axes, polarised, rng)
        model = fit_ideal_points(votes, 2)[-1]
        assert model.n_dimensions == n_axes
        shares.append(covered(model, truth))
    assert np.mean(shares, axis=0) == pytest.approx(0.945, abs=0.045)


def test_each_roll_call_is_a_penalised_logistic_regression_on_the_points(votes):
    model = fit_ideal_points(votes, 2)[-1]
    design = np.column_stack([np.ones(len(votes)), model.points])
    for column, found in zip(votes.T[:20], model.coefficients, strict=False):
        if {-1, 1} <= set(column):
            plain = LogisticRegression(C=25, fit_intercept=False, tol=1e-8)
            plain.fit(design[column != 0], column[column != 0])
            assert found == pytest.approx(plain.coef_[0], abs=0.01)
    chances = expit(votes * (design @ model.coefficients.T))[votes != 0]
    assert model.log_likelihood == pytest.approx(np.log(chances).sum(), rel=1e-5)


def test_axes_are_standardised_and_stay_when_more_are_added(votes):
    _, linear, planar = fit_ideal_points(votes, 2)
    assert planar.points.mean(axis=0) == pytest.approx(0)
    assert np.cov(planar.points.T, ddof=0) == pytest.approx(np.eye(2))
    assert (planar.points[:, :1] == linear.points).all()


@pytest.mark.parametrize("shape", [(20, 30), (100, 500), (400, 50)])
def test_coin_flips_have_no_dimension_and_nobody_off_centre(shape):
    model = fit_ideal_points(np.random.default_rng(2).choice([-1, 1], shape), 2)[-1]
    assert model.n_dimensions == 0
    assert (np.abs(model.points) < model.standard_errors).all()


def test_disciplined_parties_are_points_on_one_axis():
    rng = np.random.default_rng(3)
    votes = np.outer(np.repeat([1, -1], 50), rng.choice([-1, 1], 200))
    model = fit_ideal_points(votes * (rng.random(votes.shape) > 0.1), 2)[-1]
    assert (model.n_dimensions, model.n_errors.sum()) == (1, 0)
    assert np.abs(model.points) == pytest.approx(np.tile([1, 0], (100, 1)), abs=0.05)


def test_fewer_votes_give_wider_errors(votes):
    votes = votes.copy()
    votes[0], votes[1, 10:] = 0, 0
    errors = fit_ideal_points(votes, 1)[-1].standard_errors[:, 0]
    assert errors[0] == pytest.approx(1, abs=0.01)
    assert errors[0] > errors[1] > errors[2:].max()


@given(
    arrays(np.int8, array_shapes(min_dims=2, max_dims=2, max_side=8), elements=st.integers(-1, 1))
)
def test_any_votes_give_finite_results(votes):
    model = fit_ideal_points(votes, 2)[-1]
    assert np.isfinite([model.points, model.standard_errors]).all()
    assert np.isfinite(model.coefficients).all()
    assert (model.standard_errors > 0).all()


def test_the_estimator_reads_each_usual_coding_alike(votes):
    expected = IdealPoints().fit(votes)
    with_gaps = np.where(votes == 0, np.nan, votes)
    for coded in (with_gaps, (with_gaps + 1) / 2):
        assert (make_pipeline(clone(expected)).fit_transform(coded) == expected.embedding_).all()
    log_odds = expected.intercept_ + expected.embedding_ @ expected.components_
    assert expected.correct_ == pytest.approx((log_odds * votes > 0)[votes != 0].mean())


@pytest.mark.parametrize("matrix", [[[1, 6], [9, 1]], [[np.nan, np.nan]]])
def test_the_estimator_refuses_other_codes(matrix):
    with pytest.raises(HemicycleError, match="1 for yes"):
        IdealPoints().fit(matrix)
