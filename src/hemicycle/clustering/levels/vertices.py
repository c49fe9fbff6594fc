"""From what the user gives to the distances between distinct elements, in a canonical order."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hemicycle.clustering.distances import check_size, count_differences, find_twins, lexical_order
from hemicycle.clustering.precomputed import in_canonical_order, refuse_any
from hemicycle.errors import HemicycleError

Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Distances = NDArray[np.float64]
Cluster = tuple[int, ...]


class Vertices(NamedTuple):
    """Elements with their twins merged. Ties follow this order, and not that of the input."""

    distances: Distances
    vertex_of: Indices
    """Each element's vertex."""

    @property
    def weights(self) -> Indices:
        return np.bincount(self.vertex_of)

    def elements_of(self, vertices: Indices) -> Cluster:
        chosen = np.zeros(len(self.distances), bool)
        chosen[vertices] = True
        return tuple(np.flatnonzero(chosen[self.vertex_of]).tolist())


def merge_twins(X: ArrayLike, metric: str) -> Vertices:
    """Check the input of `level_pattern` and reduce it to vertices."""
    table = _as_table(X)
    if metric == "hamming":
        _check_codes(table)
        order = lexical_order(table)
        distances = _hamming(table[order])
    elif metric == "precomputed":
        order, distances = in_canonical_order(table, tolerance=1e-9, keep=np.maximum)
    else:
        raise HemicycleError(f"metric is {metric!r}, but must be 'hamming' or 'precomputed'.")
    firsts, vertex_of = find_twins(distances)
    return Vertices(distances[firsts].take(firsts, axis=1), vertex_of[np.argsort(order)])


def as_level(distance: float) -> float:
    """A plain Python number, and an `int` if it is whole."""
    return int(distance) if float(distance).is_integer() else float(distance)


def format_level(level: float) -> str:
    """Six digits, or as many as its whole part has."""
    return f"{level:.0f}" if 1e5 <= level < 1e15 else f"{level:g}"


def _as_table(X: ArrayLike) -> NDArray[np.float64]:
    try:
        if hasattr(X, "isna") and hasattr(X, "to_numpy"):  # numpy cannot convert pandas.NA.
            X = X.to_numpy(dtype=float, na_value=np.nan)
        table = np.ma.filled(X.astype(float), np.nan) if np.ma.isMA(X) else np.asarray(X, float)
    except (TypeError, ValueError) as error:
        raise HemicycleError(
            f"X must hold rows of numbers, all of one length, with NaN for missing entries: {error}"
        ) from None
    if table.ndim != 2 or not table.size:
        raise HemicycleError(
            f"X must have a row for each element and at least one column, not shape {table.shape}."
        )
    check_size(len(table))
    return table


def _check_codes(table: NDArray[np.float64]) -> None:
    refuse_any(
        np.isinf(table) | (np.floor(table) < table),
        table,
        "the Hamming distance needs whole numbers. For measurements, compute dissimilarities "
        "and pass them with metric='precomputed'",
    )
    if len(unknown := np.flatnonzero(np.isnan(table).all(axis=1))):
        raise HemicycleError(f"Row {unknown[0]} of X has no known entry. Leave it out.")


def _hamming(rows: NDArray[np.float64]) -> Distances:
    known = ~np.isnan(rows)
    if known.all():
        return count_differences(rows)[0]
    differing, compared = count_differences(rows, known)
    # One division of whole numbers, so that equal fractions give equal floats.
    distances = differing * rows.shape[1] / np.maximum(compared, 1)
    # Having nothing in common is no evidence of likeness, so it never puts a pair on level 0.
    distances[compared == 0] = distances.max() or rows.shape[1]
    return distances
