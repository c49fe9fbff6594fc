"""Which roll calls divide a chamber enough to tell of its complexity."""

import numpy as np
from numpy.typing import NDArray

from hemicycle.ballots import ABSENT


def are_divisive(
    counts: NDArray[np.integer], min_dissent: float, absence_is_position: bool
) -> NDArray[np.bool_]:
    """Where that share of those who took a position are outside the largest camp.

    `counts` has a row for each roll call, and a column for each of `hemicycle.ballots.VOTES`.
    """
    camps = counts if absence_is_position else counts[:, :ABSENT]
    total = camps.sum(axis=1)
    return (total - camps.max(axis=1)) / np.maximum(total, 1) >= min_dissent
