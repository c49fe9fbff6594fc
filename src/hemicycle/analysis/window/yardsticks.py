"""Measures of cohesion that readers already know."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.ballots import VOTES
from hemicycle.clustering.distances import count_differences

_BY_PARTY = ["rice", "agreement_index", "attendance"]


def measure_cohesion(window: Window, settings: Analysis) -> dict[str, pd.DataFrame]:
    """`cohesion` by party, and `yardsticks` for the chamber, where parties weigh by their size."""
    codes = window.party_codes
    parties = [codes == code for code in range(codes.max() + 1)]
    cohesion = pd.DataFrame(
        [_cohesion(window.ballots[members]) for members in parties], columns=_BY_PARTY, dtype=float
    )
    sizes = np.array([members.sum() for members in parties], int)
    names = pd.array([window.parties[members][0] for members in parties], "str")
    cohesion.insert(0, "party", names)
    cohesion.insert(1, "n_members", sizes)
    yardsticks = {
        "rice": _weighted_mean(cohesion["rice"].to_numpy(), sizes),
        "agreement_index": _weighted_mean(cohesion["agreement_index"].to_numpy(), sizes),
        "modularity": party_modularity(window),
        "attendance": _cohesion(window.ballots)[-1],
    }
    return {"cohesion": cohesion, "yardsticks": pd.DataFrame([yardsticks])}


def _cohesion(ballots: NDArray[np.int8]) -> tuple[float, float, float]:
    """Rice's and Hix, Noury and Roland's indices, as means over roll calls; and attendance."""
    yes, no, abstain, absent = ((ballots == code).sum(axis=0) for code in range(len(VOTES)))
    cast = yes + no + abstain
    most = np.maximum.reduce([yes, no, abstain])
    rice = np.abs(yes - no) / np.maximum(yes + no, 1)
    agreement = (most - (cast - most) / 2) / np.maximum(cast, 1)
    attendance = cast.sum() / max((cast + absent).sum(), 1)
    return _weighted_mean(rice, yes + no > 0), _weighted_mean(agreement, cast > 0), attendance


def _weighted_mean(values: NDArray[np.float64], weights: NDArray) -> float:
    counted = ~np.isnan(values) & (weights > 0)
    return np.average(values[counted], weights=weights[counted]) if counted.any() else np.nan


def party_modularity(window: Window) -> float:
    """Newman's modularity of parties, on the network of the share of votes that two cast alike."""
    codes = window.party_codes
    in_party = codes >= 0
    differing, compared = count_differences(window.ballots[in_party], window.cast[in_party])
    agreement = (compared - differing) / np.maximum(compared, 1)
    np.fill_diagonal(agreement, 0)
    if not agreement.any():
        return float("nan")
    membership = np.eye(codes.max() + 1)[codes[in_party]]
    between = np.einsum("ip,iq->pq", membership, np.einsum("ij,jq->iq", agreement, membership))
    between /= between.sum()
    return float(between.trace() - (between.sum(axis=1) ** 2).sum())
