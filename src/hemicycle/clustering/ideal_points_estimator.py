"""Ideal points as a scikit-learn estimator."""

from numbers import Integral
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator
from sklearn.utils import Tags, check_scalar
from sklearn.utils.validation import validate_data

from hemicycle.clustering.ideal_points import fit_ideal_points
from hemicycle.errors import HemicycleError


class IdealPoints(BaseEstimator):
    """Members' positions, from a two-parameter logistic item-response model of their votes.

    The log odds of a yes are `intercept_ + embedding_ @ components_`. Each axis has mean 0 and
    variance 1, and stays as it is when more are asked for. Its sign has no political meaning.

    Parameters
    ----------
    n_components : int, default=2
        Axes.

    Attributes
    ----------
    embedding_ : ndarray of shape (n_members, n_components)
        The ideal points. A member without votes is near 0, with a standard error of 1.
    standard_errors_ : ndarray of shape (n_members, n_components)
    components_ : ndarray of shape (n_components, n_rollcalls)
        Each roll call's slopes.
    intercept_ : ndarray of shape (n_rollcalls,)
    correct_ : float
        The share of yes and no votes that are on their likelier side.
    n_dimensions_ : int
        The leading axes that explain more than they would of coin flips. The rest are noise.

    Examples
    --------
    >>> from hemicycle import IdealPoints
    >>> votes = [[1, 1, -1] * 5] * 10 + [[-1, -1, 1] * 5] * 10
    >>> IdealPoints(1).fit_transform(votes)[[0, -1]].round(2)
    array([[ 1.],
           [-1.]])
    """

    def __init__(self, n_components: int = 2) -> None:
        self.n_components = n_components

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Place the rows of `X`, in which 1 is yes, -1 is no, and 0 or NaN is neither.

        In a matrix without any -1, no is 0. `y` is ignored.
        """
        check_scalar(self.n_components, "n_components", Integral, min_val=1)
        votes = _as_signs(
            validate_data(self, X, dtype=np.float32, ensure_all_finite="allow-nan"),
        )
        model = fit_ideal_points(votes, self.n_components)[-1]
        self.embedding_ = model.points
        self.standard_errors_ = model.standard_errors
        self.intercept_, self.components_ = model.coefficients[:, 0], model.coefficients[:, 1:].T
        self.correct_ = float(1 - model.n_errors.sum() / np.count_nonzero(votes))
        self.n_dimensions_ = model.n_dimensions
        return self

    def fit_transform(self, X: ArrayLike, y: Any = None) -> NDArray[np.float64]:
        """Fit, and return `embedding_`."""
        return self.fit(X).embedding_

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags


def _as_signs(matrix: NDArray[np.float32]) -> NDArray[np.int8]:
    codes = np.unique(matrix[~np.isnan(matrix)])
    if not codes.size or not np.isin(codes, (-1, 0, 1)).all():
        found = ", ".join(f"{code:g}" for code in codes[:10]) or "no votes"
        raise HemicycleError(f"X holds {found}. Write 1 for yes, -1 for no, and NaN for neither.")
    return (matrix == 1).astype(np.int8) - (matrix == (-1 if -1 in codes else 0))
