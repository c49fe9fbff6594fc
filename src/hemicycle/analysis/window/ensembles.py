"""The DAA on a window, as the settings ask."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.families import describe_family, list_runs
from hemicycle.clustering.daa.ensemble import run_ensemble
from hemicycle.clustering.daa.graph import build_neighbourhood
from hemicycle.clustering.family import Family
from hemicycle.clustering.seeds import derive_seed


def run_daa(
    matrix: NDArray, settings: Analysis, window_id: str, *purpose: str | int, **changes: Any
) -> Family:
    """An ensemble on a dissimilarity matrix, with any `changes` to the settings under `daa`.

    Each `purpose` has random numbers of its own.
    """
    daa = settings.daa.model_copy(update=changes)
    return run_ensemble(
        build_neighbourhood(matrix, daa.n_neighbors, daa.connect),
        derive_seed(settings.seed, window_id, *purpose),
        n_dichotomies=daa.n_dichotomies,
        n_runs=daa.n_runs,
        n_paths=daa.n_paths,
        split=daa.split,
    )


def analyse_with_daa(
    window: Window, settings: Analysis, *, dissimilarities: NDArray
) -> dict[str, pd.DataFrame]:
    """The tables of the window's family, and whom each position in its labels stands for."""
    family = run_daa(dissimilarities, settings, window.window_id)
    members = pd.DataFrame({"member": window.members, "party": window.parties}, dtype="str")
    members.insert(0, "position", np.arange(len(members)))
    tables = describe_family(family, window, "daa", settings.daa.n_dichotomies)
    return tables | {"runs": list_runs(family), "window_members": members}
