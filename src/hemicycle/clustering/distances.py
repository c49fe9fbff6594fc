"""Dissimilarity matrices whose ties are exact, because ties decide the neighbourhood graph."""

import numpy as np
from numpy.typing import NDArray

from hemicycle.errors import HemicycleError

METRICS = ("euclidean", "hamming", "disagreement")

MAX_ROWS = 10_000
"""A matrix of this many rows takes 0.8 GB. No legislature has more than 3,000 members."""

# Up to this many distinct values, one matrix product for each beats comparing rows pair by pair.
_FEW_VALUES = 16


def dissimilarities(
    rows: NDArray, metric: str, known: NDArray[np.bool_] | None = None
) -> NDArray[np.float64]:
    """The square matrix of one of `METRICS`. Only `disagreement` looks at `known`."""
    check_size(len(rows))
    if metric == "euclidean":
        # Distinct integers have distinct roots, so the root neither makes nor breaks a tie.
        squared = squared_distances(rows)
        return np.sqrt(squared, out=squared)
    if metric == "hamming":
        return count_differences(rows)[0]
    differing, compared = count_differences(rows, known)
    shares = differing / np.maximum(compared, 1)
    shares[compared == 0] = shares.max()
    np.fill_diagonal(shares, 0)
    return shares


def check_size(n_rows: int) -> None:
    if n_rows > MAX_ROWS:
        raise HemicycleError(
            f"Cannot compare {n_rows:,} members or rows at once: the limit is {MAX_ROWS:,}. "
            "Split them by chamber or term, or take a sample."
        )


def count_differences(
    rows: NDArray, known: NDArray[np.bool_] | None = None
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """For each pair of rows: in how many positions they differ, and how many both know."""
    if known is None:
        known = np.ones(rows.shape, bool)
        compared = np.broadcast_to(float(rows.shape[1]), (len(rows), len(rows)))
    else:
        compared = _inner_products(known)
    values = np.unique(rows[known])
    if len(values) > _FEW_VALUES:
        differing = [((rows != row) & known & known[i]).sum(axis=1) for i, row in enumerate(rows)]
        return np.array(differing, float), compared
    counts = compared.copy()
    for value in values:
        counts -= _inner_products((rows == value) & known)
    return counts, compared


def find_twins(matrix: NDArray) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Group the identical rows of a dissimilarity matrix, in order of first appearance.

    Returns each group's first row, and each row's group.
    """
    first_twin = np.arange(len(matrix))
    seen: dict[bytes, int] = {}
    # A twin is at distance 0 from someone else. Adding 0 turns -0.0 into 0.0.
    for row in np.flatnonzero((matrix == 0).sum(axis=1) > 1):
        first_twin[row] = seen.setdefault((matrix[row] + 0).tobytes(), int(row))
    firsts, group_of = np.unique(first_twin, return_inverse=True)
    return firsts, group_of


def lexical_order(rows: NDArray) -> NDArray[np.intp]:
    """The stable order of rows by their first column, then their second, and so on."""
    return np.lexsort(rows.T[::-1])


def squared_distances(rows: NDArray) -> NDArray[np.float64]:
    """Euclidean, and exact for whole numbers."""
    whole = rows.dtype.kind in "biu" or np.array_equal(rows, np.rint(rows))
    if not whole or _largest_product(rows) >= 2**50:
        # Expanding the square would round, and differently for different pairs.
        from scipy.spatial.distance import pdist, squareform

        return squareform(pdist(rows, "sqeuclidean"))
    squared = _inner_products(rows)
    norms = squared.diagonal().copy()
    squared *= -2
    squared += norms
    squared += norms[:, None]
    return squared


def _inner_products(whole_numbers: NDArray) -> NDArray[np.float64]:
    """Exact, as floats hold whole numbers without rounding; and fast, as BLAS does the work."""
    fits_single = _largest_product(whole_numbers) < 2**24
    factors: NDArray = whole_numbers.astype(np.float32 if fits_single else np.float64)
    return (factors @ factors.T).astype(np.float64, copy=False)


def _largest_product(rows: NDArray) -> float:
    largest = max(float(rows.max(initial=0)), -float(rows.min(initial=0)))
    return largest * largest * rows.shape[1]
