"""Whether the level pattern's top split runs between the blocs or through them."""

import math

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.clustering.partitions import adjusted_rand


def compare_splits(
    settings: Analysis,
    *,
    top_splits: pd.DataFrame,
    split_sides: pd.DataFrame,
    window_blocs: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """`tree_splits`. Members who are in no bloc do not count."""
    seats = split_sides.merge(window_blocs[["window_id", "member", "bloc"]].dropna())
    rows = [
        (
            window_id,
            members["bloc"].nunique(),
            bloc_agreement(members["in_smaller"].to_numpy(), members["bloc"].to_numpy(int)),
        )
        for window_id, members in seats.groupby("window_id")
    ]
    agreement = pd.DataFrame(rows, columns=["window_id", "n_blocs", "bloc_agreement"])
    table = top_splits.merge(agreement, how="left").fillna({"n_blocs": 0})
    return {"tree_splits": table.astype({"n_blocs": int, "bloc_agreement": float})}


def bloc_agreement(side: NDArray[np.bool_], blocs: NDArray[np.integer]) -> float:
    """The adjusted Rand index of a split with the blocs, each bloc put on the side of most of it.

    Against the blocs themselves, a split in two would lose just because they are more than two.
    """
    bloc_of = np.unique(blocs, return_inverse=True)[1]
    if bloc_of.max() == 0 or not side.any():
        return math.nan
    bloc_side = 2 * np.bincount(bloc_of, side) > np.bincount(bloc_of)
    return adjusted_rand(side, bloc_side[bloc_of])
