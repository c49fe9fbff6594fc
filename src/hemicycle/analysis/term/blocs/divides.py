"""The roll calls of a window that best separate each pair of blocs."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.ballots import ABSENT, VOTES
from hemicycle.clustering.blocs.tallies import NONE


def find_divides(
    ballots: NDArray[np.int8], blocs: NDArray[np.intp], n_rollcalls: int
) -> pd.DataFrame:
    """For each pair of blocs, up to `n_rollcalls` columns of `ballots`, the most separating first.

    Separation is the share of one bloc that would have to do something else for both to vote alike
    (the total variation distance). The gap in absence is a part of it.
    """
    present = np.unique(blocs[blocs != NONE])
    shares = _vote_shares(ballots, blocs == present[:, None])
    first, second = np.triu_indices(len(shares), 1)
    gaps = np.nan_to_num(np.abs(shares[first] - shares[second]))
    separation = (gaps.sum(axis=2) / 2).round(9)  # so that ties go to the earlier roll call
    best = np.argsort(-separation, axis=1, kind="stable")[:, :n_rollcalls]
    pair, rank = np.nonzero(np.take_along_axis(separation, best, axis=1))
    column = best[pair, rank]
    a, b = first[pair], second[pair]
    return pd.DataFrame(
        {
            "bloc_a": present[a],
            "bloc_b": present[b],
            "rank": rank + 1,
            "column": column,
            "separation": separation[pair, column],
            **{f"{vote}_a": shares[a, column, code] for code, vote in enumerate(VOTES)},
            **{f"{vote}_b": shares[b, column, code] for code, vote in enumerate(VOTES)},
            "mostly_attendance": gaps[pair, column, ABSENT] > separation[pair, column] / 2 + 1e-9,
        }
    )


def rank_anew(divides: pd.DataFrame, seats: pd.DataFrame, n_rollcalls: int) -> pd.DataFrame:
    """Once blocs have their lasting numbers: for the pairs in a window's `seats`, the lower first.

    A window that spans an election has found each pair's roll calls on both sides of it.
    """
    sides = {f"{name}_{a}": f"{name}_{b}" for name in ("bloc", *VOTES) for a, b in ("ab", "ba")}
    turned = divides["bloc_a"] > divides["bloc_b"]
    table = pd.concat([divides[~turned], divides[turned].rename(columns=sides)]).sort_index()
    seated = seats[["window_id", "bloc", "order"]].drop_duplicates()
    for side in ("bloc_a", "bloc_b"):
        table = table.merge(seated.rename(columns={"bloc": side}))
    pair = ["order", "bloc_a", "bloc_b"]
    table = table.sort_values([*pair, "separation"], ascending=[True, True, True, False])
    table["rank"] = table.groupby(pair).cumcount() + 1
    return table[table["rank"] <= n_rollcalls].reset_index(drop=True)


def _vote_shares(ballots: NDArray[np.int8], membership: NDArray[np.bool_]) -> NDArray[np.float64]:
    """By bloc, roll call and vote: the share of the members in office, or NaN if none is."""
    weights = membership.astype(np.float32)
    counts = np.stack([weights @ (ballots == code) for code in range(len(VOTES))], axis=2)
    with np.errstate(invalid="ignore"):
        return counts / counts.sum(axis=2, keepdims=True, dtype=float)
