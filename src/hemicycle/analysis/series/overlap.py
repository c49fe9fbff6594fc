"""What sliding windows have in common."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray


def spans_of(windows: pd.DataFrame) -> NDArray[np.int64]:
    """A row for each of one chamber's windows: the positions of its first and last roll call."""
    return windows[["first_rollcall", "last_rollcall"]].to_numpy(np.int64)


def variance_of_sum(errors: NDArray[np.float64], spans: NDArray[np.int64]) -> float:
    """The variance of a sum over windows, whose errors correlate as far as they overlap.

    >>> errors = np.array([1.0, 1.0])
    >>> [variance_of_sum(errors, np.array([[1, 4], other])) for other in ([5, 8], [3, 6], [1, 4])]
    [2.0, 3.0, 4.0]
    """
    first, stop = spans[:, 0] - spans.min(), spans[:, 1] + 1 - spans.min()
    # Each window spreads its error evenly over its roll calls, and those are independent.
    loads = errors / np.sqrt(stop - first)
    steps = np.bincount(np.concatenate([first, stop]), np.concatenate([loads, -loads]))
    return float((steps.cumsum() ** 2).sum())
