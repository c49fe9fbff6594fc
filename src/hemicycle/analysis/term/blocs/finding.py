"""One window's blocs, its instability, and what divides the blocs."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.blocs.divides import find_divides
from hemicycle.analysis.term.blocs.merging import merge_leaky
from hemicycle.analysis.term.blocs.placement import Placement
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.families import restore_family
from hemicycle.analysis.window.instability import (
    measure_instability,
    score_candidates,
)
from hemicycle.clustering.family import Family
from hemicycle.clustering.leaks import neighbour_shares
from hemicycle.clustering.seeds import derive_seed

N_NEAREST = 6
MIN_TO_OVERLAP = 60
SHAPELESS = 0.6
"""Under this instability, a chamber has two sides even if one shades into the other."""


def find_window_blocs(
    window: Window,
    settings: Analysis,
    *,
    dissimilarities: NDArray,
    families: pd.DataFrame,
    runs: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    family = restore_family(families, runs, len(window.members))
    return find_blocs(window, dissimilarities, family, settings)


def find_blocs(
    window: Window, matrix: NDArray, family: Family, settings: Analysis
) -> dict[str, pd.DataFrame]:
    """The tables `window_blocs`, `stability` and `window_divides`. Bloc 0 is the largest.

    `matrix` holds the window's dissimilarities and `family` is its ordinary ensemble.
    """
    placement = Placement(window.ballots)
    labels, instability = np.zeros(len(matrix), np.intp), 0.0
    if len(family.classifications):  # or else everyone votes alike
        candidates, scores = score_candidates(window, matrix, family, settings)
        instability = measure_instability(candidates, scores)
        pieces = _pieces(candidates, scores, len(family.classifications))
        min_blocs = 2 if instability < SHAPELESS else 1
        shares = neighbour_shares(matrix, N_NEAREST)
        labels = merge_leaky(pieces, shares, window.vectors, placement, min_blocs)
    blocs = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
    rng = np.random.default_rng(derive_seed(settings.seed, window.window_id, "confidence"))
    seats = {
        "member": pd.array(window.members, "str"),
        "party": pd.array(window.parties, "str"),
        "bloc": blocs,
        "confidence": placement.confidence(blocs, rng),
        "attendance": window.cast.mean(axis=1),
    }
    return {
        "window_blocs": pd.DataFrame(seats),
        "stability": pd.DataFrame({"instability": [instability], "n_blocs": [blocs.max() + 1]}),
        "window_divides": find_divides(window, blocs, settings.blocs.n_divides),
    }


def _pieces(candidates: NDArray[np.int32], scores: NDArray, n_ordinary: int) -> NDArray[np.int32]:
    """Classes that are finer than the blocs: where the two kinds of run's finest ones overlap.

    Ordinary runs may spend all their cuts inside a large party, and best-cut runs on eccentrics.
    """
    n_members = candidates.shape[1]
    n_classes = candidates.max(axis=1) + 1
    n_classes[n_classes > max(3, n_members // 3)] = 0  # Crumbs would not settle into blocs.
    ranked = np.lexsort([scores, n_classes])
    ordinary, best_cut = ranked[ranked < n_ordinary][-1], ranked[ranked >= n_ordinary][-1]
    if n_members < MIN_TO_OVERLAP:
        return candidates[best_cut]
    return candidates[best_cut] * n_members + candidates[ordinary]
