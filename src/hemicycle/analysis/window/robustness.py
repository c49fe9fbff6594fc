"""The robustness study: does the series survive other settings?"""

from itertools import product
from typing import Any

import pandas as pd

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.ensembles import run_daa
from hemicycle.clustering.family import Family


def vary_settings(window: Window, settings: Analysis) -> dict[str, pd.DataFrame]:
    """The window's complexity under each variant of the settings."""
    study = settings.robustness
    usual = window.dissimilarities(settings.dissimilarity)

    def family(dissimilarity: str | None = None, **changes: Any) -> Family:
        matrix = window.dissimilarities(dissimilarity) if dissimilarity else usual
        varied = settings.model_copy(update={"daa": settings.daa.model_copy(update=changes)})
        return run_daa(matrix, varied, window.window_id)

    # The largest ensemble of the grid contains all the others.
    largest = family(n_dichotomies=max(study.n_dichotomies), n_runs=max(study.n_runs))
    grid = product(study.n_dichotomies, study.n_runs)
    values = {f"k={k}, r={r}": largest.complexity(k, r) for k, r in grid}
    for setting in ("n_paths", "n_neighbors", "dissimilarity"):
        for value in getattr(study, setting):
            values[f"{setting}={value}"] = family(**{setting: value}).complexity()
    return {"robustness": pd.DataFrame({"variant": values.keys(), "complexity": values.values()})}
