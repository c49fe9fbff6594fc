"""Ideal points: a two-parameter logistic item-response model, fitted one axis at a time.

The log odds that member i votes yes in roll call j are `intercepts[j] + slopes[j] @ points[i]`.
Newton steps for all roll calls alternate with steps for all members. Normal priors keep every
estimate finite, even where a roll call separates the members perfectly.

An axis stays as it is when the next is added. Freeing it would predict hardly more votes, and
lets the axes bend each party into an arc, which spoils the order of its members.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.compiled import kernel

_PRIOR_SD = 5.0
"""Of intercepts and slopes. That of points is 1."""
_TOLERANCE = 0.002
"""An axis has settled when a round moves its points less than this, in the root mean square."""
_REACHES = 0.94 ** np.arange(80)
"""How far each round may go, as a share of the longest steps. Full Newton steps can cycle."""
_LONGEST_POINT_STEP, _LONGEST_ROLLCALL_STEP = 1.0, 3.0
_TINY = 1e-6
_BLOCK_VOTES = 2**15  # What fits in the processor's cache, with its temporaries.

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Model:
    """A fit with some number of axes. Each has mean 0 and variance 1, and none correlate."""

    points: Floats
    """By member and axis."""
    standard_errors: Floats
    coefficients: Floats
    """By roll call: the intercept, then a slope for each axis."""
    n_errors: NDArray[np.int64]
    """By roll call, the votes that are not on their likelier side."""
    log_likelihood: float
    n_dimensions: int
    """The leading axes that explain more than chance. On the rest, no point differs from 0."""


def fit_ideal_points(votes: NDArray[np.int8], n_axes: int) -> list[Model]:
    """The models with 0, 1, ... `n_axes` axes.

    `votes` has a row for each member: 1 is yes, -1 is no, and 0 is neither.

    >>> votes = np.repeat([[1, 1, -1] * 5, [-1, -1, 1] * 5], 10, axis=0)
    >>> fit_ideal_points(votes, 1)[1].points[[0, -1]].round(2)
    array([[ 1.],
           [-1.]])
    """
    by_rollcall = np.ascontiguousarray(votes.T, np.int8)
    models = [_without_axes(by_rollcall)]
    for _ in range(n_axes):
        last = models[-1]
        unexplained = last.n_errors.any()
        models.append(_add_axis(by_rollcall, last) if unexplained else _add_empty_axis(last))
    return models


def _without_axes(votes: NDArray[np.int8]) -> Model:
    yes, no = np.count_nonzero(votes > 0, axis=1), np.count_nonzero(votes < 0, axis=1)
    intercepts = np.log((yes + 0.5) / (no + 0.5))
    log_likelihood = -yes @ np.logaddexp(0, -intercepts) - no @ np.logaddexp(0, intercepts)
    nowhere = np.empty((votes.shape[1], 0))
    return Model(nowhere, nowhere, intercepts[:, None], np.minimum(yes, no), log_likelihood, 0)


def _add_empty_axis(model: Model) -> Model:
    return replace(
        model,
        points=_with_column(model.points, 0),
        standard_errors=_with_column(model.standard_errors, 1),
        coefficients=_with_column(model.coefficients, 0),
    )


def _add_axis(votes: NDArray[np.int8], model: Model) -> Model:
    points = _with_standardised(model.points, _leading_pattern(votes, model))
    coefficients = _with_column(model.coefficients, 0)
    for _ in range(2):
        coefficients = _step_rollcalls(votes, points, coefficients)
    for reach in _REACHES:
        axis = points[:, -1]
        points = _with_standardised(model.points, _step_axis(votes, points, coefficients, reach))
        coefficients = _step_rollcalls(votes, points, coefficients, reach)
        if np.std(points[:, -1] - axis) < _TOLERANCE:
            break
    if coefficients[:, -1].sum() < 0:  # Votes give no sign, so let the ayes have the positive.
        points[:, -1] *= -1
        coefficients[:, -1] *= -1
    n_errors, log_likelihood = _measure_fit(votes, points, coefficients)
    beats_chance = log_likelihood - model.log_likelihood > _gain_by_chance(*votes.shape)
    n_dimensions = model.n_dimensions
    if beats_chance and n_dimensions == model.points.shape[1]:
        n_dimensions += 1
        standard_errors = _standard_errors(votes, points, coefficients)
    else:  # The point is noise, and the truth is anywhere in the prior.
        standard_errors = _with_column(model.standard_errors, np.hypot(points[:, -1], 1))
    return Model(points, standard_errors, coefficients, n_errors, log_likelihood, n_dimensions)


def _gain_by_chance(n_rollcalls: int, n_members: int) -> float:
    """The most log likelihood that an axis gains from noise.

    In the limit this is half the squared top singular value of a random matrix. The margin,
    wider for small matrices, comes from fitting coin flips.
    """
    margin = 1.1 + 1.5 / min(n_rollcalls, n_members) ** 0.5
    return margin * (n_rollcalls**0.5 + n_members**0.5) ** 2 / 2


def _leading_pattern(votes: NDArray[np.int8], model: Model) -> Floats:
    """The first principal component of what the model leaves unexplained, by subspace iteration."""
    residuals = np.empty(votes.shape, np.float32)
    for rows, block, _ in _residuals(votes, model.points, model.coefficients):
        residuals[rows] = block
    # Any start will do. One drawn for roll calls leaves the order of members without effect.
    loadings = np.random.default_rng(0).standard_normal((len(votes), 6), np.float32)
    for _ in range(4):
        basis = np.linalg.qr(residuals.T @ loadings).Q
        loadings = residuals @ basis
    pattern = basis @ np.linalg.svd(loadings, full_matrices=False).Vh[0]
    # Those who seldom vote have small residuals, without being moderates.
    return pattern / np.maximum(np.count_nonzero(votes, axis=0) / len(votes), 0.1)


def _with_standardised(points: Floats, axis: Floats) -> Floats:
    """The points with one more axis, made to have mean 0, variance 1 and no correlation."""
    axis = axis - axis.mean() - points @ (axis @ points) / len(points)
    return _with_column(points, axis / max(axis.std(), _TINY))


def _step_axis(
    votes: NDArray[np.int8], points: Floats, coefficients: Floats, reach: float
) -> Floats:
    """The last axis after one Newton step of every member."""
    gradient, information = _derivatives_by_member(votes, points, coefficients)
    axis, variance = points[:, -1], 1 / information[:, -1, -1]
    step = gradient[:, -1] * variance
    # A Lagrange multiplier keeps the axis's spread, by stiffening or easing the points' prior.
    # Rescaling alone would inflate outliers round after round. Half the prior always stays.
    multiplier = max(float(axis @ step / (axis**2 @ variance + _TINY)), -0.5)
    step -= multiplier * axis * variance
    return axis + np.clip(step, -reach * _LONGEST_POINT_STEP, reach * _LONGEST_POINT_STEP)


def _step_rollcalls(
    votes: NDArray[np.int8], points: Floats, coefficients: Floats, reach: float = 1
) -> Floats:
    """One Newton step of every roll call's logistic regression on the points."""
    gradient, information = _derivatives_by_rollcall(votes, points, coefficients)
    step = np.linalg.solve(information, gradient[..., None])[..., 0]
    length = np.linalg.norm(step, axis=1, keepdims=True)
    return coefficients + step / np.maximum(length / (reach * _LONGEST_ROLLCALL_STEP), 1)


def _derivatives_by_rollcall(
    votes: NDArray[np.int8], points: Floats, coefficients: Floats
) -> tuple[Floats, Floats]:
    """The gradient of the log posterior at each roll call's coefficients, and the information."""
    design = _design(points)
    products = _outer_products(design)
    n_terms = design.shape[1]
    gradient = -coefficients / _PRIOR_SD**2
    information = np.tile(np.eye(n_terms) / _PRIOR_SD**2, (len(votes), 1, 1))
    for rows, residuals, variances in _residuals(votes, points, coefficients):
        gradient[rows] += residuals @ design / 2
        information[rows] += (variances @ products).reshape(-1, n_terms, n_terms) / 4
    return gradient, information


def _derivatives_by_member(
    votes: NDArray[np.int8], points: Floats, coefficients: Floats
) -> tuple[Floats, Floats]:
    """The gradient of the log posterior at each point, and the information."""
    slopes = coefficients[:, 1:].astype(np.float32)
    products = _outer_products(slopes)
    n_axes = points.shape[1]
    gradient = -points
    information = np.tile(np.eye(n_axes), (len(points), 1, 1))
    for rows, residuals, variances in _residuals(votes, points, coefficients):
        gradient += residuals.T @ slopes[rows] / 2
        information += (variances.T @ products[rows]).reshape(-1, n_axes, n_axes) / 4
    return gradient, information


def _standard_errors(votes: NDArray[np.int8], points: Floats, coefficients: Floats) -> Floats:
    """The posterior's spread, and how far each point would move if all its axes were free.

    Roll calls are estimated too. So a vote tells less by its leverage on its roll call, and
    the noise in the slopes is passed on.
    """
    gradient, information = _derivatives_by_member(votes, points, coefficients)
    bias = np.linalg.solve(information, gradient[..., None])[..., 0]
    doubt = np.linalg.inv(_derivatives_by_rollcall(votes, points, coefficients)[1])
    of_lines = doubt.reshape(len(votes), -1).astype(np.float32)
    of_slopes = doubt[:, 1:, 1:].reshape(len(votes), -1).astype(np.float32)
    by_member = _outer_products(_design(points))
    by_rollcall = _outer_products(coefficients[:, 1:].astype(np.float32))
    noise = np.zeros_like(information)
    for rows, _, variances in _residuals(votes, points, coefficients):
        leverages = variances * (of_lines[rows] @ by_member.T) / 4
        information -= ((variances * leverages).T @ by_rollcall[rows]).reshape(noise.shape) / 4
        noise += (variances.T @ of_slopes[rows]).reshape(noise.shape) / 4
    covariance = np.linalg.inv(information)
    covariance += covariance @ noise @ covariance
    return np.sqrt(np.einsum("iaa->ia", covariance) + bias**2)


def _measure_fit(
    votes: NDArray[np.int8], points: Floats, coefficients: Floats
) -> tuple[NDArray[np.int64], float]:
    """Each roll call's errors, and the log likelihood."""
    n_errors, log_likelihood = np.empty(len(votes), np.int64), 0.0
    for rows, log_odds in _log_odds(votes, points, coefficients):
        cast = votes[rows] != 0
        against = -log_odds * votes[rows]
        n_errors[rows] = np.count_nonzero(cast & (against >= 0), axis=1)
        surprise = np.maximum(against, 0) + np.log(1 + np.exp(-np.abs(against)))
        log_likelihood -= float((surprise * cast).sum())
    return n_errors, log_likelihood


def _residuals(
    votes: NDArray[np.int8], points: Floats, coefficients: Floats
) -> Iterator[tuple[slice, NDArray[np.float32], NDArray[np.float32]]]:
    """Votes of ±1 less their expected values, and their variances; 0 where none was cast."""
    for rows, log_odds in _log_odds(votes, points, coefficients):
        residuals, variances = _compare(votes[rows], log_odds)
        yield rows, residuals, variances


@kernel
def _compare(
    votes: NDArray[np.int8], log_odds: NDArray[np.float32]
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Residuals and variances. Calls to `exp` or `tanh` would be most of the fit's time."""
    residuals, variances = np.empty_like(log_odds), np.empty_like(log_odds)
    one, two = np.float32(1), np.float32(2)
    for row in range(votes.shape[0]):
        for member in range(votes.shape[1]):
            vote = np.float32(votes[row, member])
            surprise = two / (one + _exp(vote * log_odds[row, member]))
            residuals[row, member] = vote * surprise
            variances[row, member] = vote * vote * surprise * (two - surprise)
    return residuals, variances


@kernel
def _exp(x: np.float32) -> np.float32:
    """In arithmetic that vectorises: a series at x / 32, squared five times.

    The chances that come of it are right to five decimals. Beyond ±16 they are 0 and 1 anyway.
    """
    small = min(max(x, np.float32(-16)), np.float32(16)) * np.float32(1 / 32)
    power = np.float32(1 / 6) + small * np.float32(1 / 24)
    power = np.float32(1) + small * (np.float32(1) + small * (np.float32(1 / 2) + small * power))
    for _ in range(5):
        power *= power
    return power


def _log_odds(
    votes: NDArray[np.int8], points: Floats, coefficients: Floats
) -> Iterator[tuple[slice, NDArray[np.float32]]]:
    """The log odds of yes, for one block of roll calls after another."""
    design, single = np.ascontiguousarray(_design(points).T), coefficients.astype(np.float32)
    height = max(_BLOCK_VOTES // len(points), 1)
    for first in range(0, len(votes), height):
        rows = slice(first, first + height)
        yield rows, single[rows] @ design


def _design(points: Floats) -> NDArray[np.float32]:
    return np.column_stack([np.ones(len(points)), points]).astype(np.float32)


def _outer_products(rows: NDArray[np.float32]) -> NDArray[np.float32]:
    return (rows[:, :, None] * rows[:, None, :]).reshape(len(rows), -1)


def _with_column(matrix: Floats, values: Floats | float) -> Floats:
    return np.column_stack([matrix, np.broadcast_to(values, len(matrix))])
