"""Taking a dissimilarity matrix from the user."""

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.distances import lexical_order
from hemicycle.errors import HemicycleError


def in_canonical_order(
    X: NDArray[np.float64], tolerance: float, keep: np.ufunc
) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    """An order that does not depend on the input's, and the checked matrix in that order.

    Rounding leaves many matrices slightly asymmetric. A pair's two entries may differ by
    `tolerance` times the largest entry, and `keep` chooses between them.
    """
    _check(X, tolerance)
    matrix = keep(X, X.T)
    np.fill_diagonal(matrix, 0)
    order = lexical_order(np.sort(matrix, axis=1))
    return order, matrix[order].take(order, axis=1)


def _check(matrix: NDArray[np.float64], tolerance: float) -> None:
    if matrix.shape[0] != matrix.shape[1]:
        raise HemicycleError(f"A dissimilarity matrix must be square, not of shape {matrix.shape}.")
    refuse_any(~np.isfinite(matrix) | (matrix < 0), matrix, "dissimilarities are finite and >= 0")
    rounding = tolerance * matrix.max()
    rule = "the diagonal must be 0. If these are similarities, subtract them from their maximum"
    refuse_any(np.diag(matrix.diagonal() > rounding), matrix, rule)
    refuse_any(abs(matrix - matrix.T) > rounding, matrix, "the matrix must be symmetric")


def refuse_any(wrong: NDArray[np.bool_], table: NDArray[np.float64], rule: str) -> None:
    if wrong.any():
        row, column = np.unravel_index(wrong.argmax(), wrong.shape)
        raise HemicycleError(f"X[{row}, {column}] is {table[row, column]:g}, but {rule}.")
