"""Whether a window's classifications would return had other roll calls been held."""

from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.ensembles import run_daa
from hemicycle.analysis.window.families import restore_family
from hemicycle.clustering.family import Family
from hemicycle.clustering.leaks import fewer_if_small
from hemicycle.clustering.partitions import adjusted_rand_matrix
from hemicycle.clustering.seeds import derive_seed

N_BEST_CUT_RUNS = 3
MAX_CLASS_SHARE = 0.9


def resample_window(
    window: Window,
    settings: Analysis,
    *,
    dissimilarities: NDArray,
    families: pd.DataFrame,
    runs: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """The table `stability`. Instability is 0 if everyone votes alike."""
    family, instability = restore_family(families, runs, len(window.members)), 0.0
    if len(family.classifications):
        best_cuts = _run_best_cuts(
            dissimilarities, settings, window.window_id, N_BEST_CUT_RUNS, "best cuts"
        )
        candidates = np.concatenate([family.classifications, best_cuts.classifications])
        # Setting a few eccentrics apart is always stable, and says nothing about the chamber.
        largest = np.array([np.bincount(labels).max() for labels in candidates])
        candidates = candidates[largest <= MAX_CLASS_SHARE * len(window.members)]
        instability = 1 - _score_by_resampling(candidates, window, settings).max(initial=0)
    return {"stability": pd.DataFrame({"instability": [instability]})}


def _run_best_cuts(
    matrix: NDArray, settings: Analysis, window_id: str, n_runs: int, *purpose: str | int
) -> Family:
    """Runs that split by the best cut, and so reach small parties beside a dominant one."""
    fewer = fewer_if_small(settings.daa.n_neighbors, len(matrix))
    return run_daa(
        matrix, settings, window_id, *purpose, n_runs=n_runs, split="best_cut", n_neighbors=fewer
    )


def _score_by_resampling(
    candidates: NDArray[np.int32], window: Window, settings: Analysis
) -> NDArray[np.float64]:
    """Each candidate's best adjusted Rand index within a run on resampled roll calls, averaged."""
    rng = np.random.default_rng(derive_seed(settings.seed, window.window_id, "resamples"))
    n_rollcalls = len(window.rollcalls)
    scores = np.zeros((settings.blocs.n_resamples, len(candidates)))
    for draw, row in enumerate(scores):
        columns = rng.integers(n_rollcalls, size=n_rollcalls)
        resampled = replace(window, ballots=window.ballots[:, columns])
        matrix = resampled.dissimilarities(settings.dissimilarity)
        found = _run_best_cuts(matrix, settings, window.window_id, 1, "resample", draw)
        row[:] = adjusted_rand_matrix(candidates, found.classifications).max(axis=1, initial=0)
    return scores.mean(axis=0)
