"""The roll calls that best separate each pair of blocs."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.vectors import Window
from hemicycle.ballots import ABSENT, VOTES

SHARE_COLUMNS = {side: [f"{vote}_{side}" for vote in VOTES] for side in "ab"}


def find_divides(window: Window, blocs: NDArray[np.intp], n_rollcalls: int) -> pd.DataFrame:
    """For each pair of blocs, up to `n_rollcalls` roll calls, the most separating first.

    Separation is the share of one bloc that would have to do something else for both to vote alike
    (the total variation distance). The gap in absence is a part of it.
    """
    shares = _vote_shares(window.ballots, blocs)
    first, second = np.triu_indices(len(shares), 1)
    gaps = np.nan_to_num(np.abs(shares[first] - shares[second]))
    separation = (gaps.sum(axis=2) / 2).round(9)  # so that ties go to the earlier roll call
    best = np.argsort(-separation, axis=1, kind="stable")[:, :n_rollcalls]
    pair, rank = np.nonzero(np.take_along_axis(separation, best, axis=1))
    column = best[pair, rank]
    a, b = first[pair], second[pair]
    return pd.DataFrame(
        {
            "bloc_a": a,
            "bloc_b": b,
            "rank": rank + 1,
            "rollcall": pd.array(window.rollcalls[column], "str"),
            "separation": separation[pair, column],
            **dict(zip(SHARE_COLUMNS["a"], shares[a, column].T, strict=True)),
            **dict(zip(SHARE_COLUMNS["b"], shares[b, column].T, strict=True)),
            "mostly_attendance": gaps[pair, column, ABSENT] > separation[pair, column] / 2 + 1e-9,
        }
    )


def _vote_shares(ballots: NDArray[np.int8], blocs: NDArray[np.intp]) -> NDArray[np.float64]:
    """By bloc, roll call and vote: the share of the members in office, or NaN if none is."""
    membership = np.eye(blocs.max() + 1)[blocs].T
    counts = np.stack([membership @ (ballots == code) for code in range(len(VOTES))], axis=2)
    with np.errstate(invalid="ignore"):
        return counts / counts.sum(axis=2, keepdims=True)
