"""The robustness study: does the series survive other settings?"""

from itertools import product
from typing import Any

import pandas as pd

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.ensembles import run_daa
from hemicycle.analysis.window.subsamples import Subsampler, share_of_possible
from hemicycle.clustering.family import Family


def vary_settings(window: Window, settings: Analysis) -> dict[str, pd.DataFrame]:
    """The window's raw and standardised complexity under each variant of the settings."""
    table = _try_variants(window, settings)[["variant", "complexity"]]
    draws = [
        _try_variants(part, settings, "subsample", draw).assign(group=group)
        for draw, group, part in Subsampler(window, settings).draw(settings.standardised.n_draws)
    ]
    table["standardised"] = float("nan")
    if draws:
        by_group = pd.concat(draws).pivot_table("share_of_possible", "group", "variant")
        table["standardised"] = table["variant"].map(by_group.mean())
    return {"robustness": table}


def _try_variants(window: Window, settings: Analysis, *purpose: str | int) -> pd.DataFrame:
    study = settings.robustness
    usual = window.dissimilarities(settings.dissimilarity)

    def family(dissimilarity: str | None = None, **changes: Any) -> Family:
        matrix = window.dissimilarities(dissimilarity) if dissimilarity else usual
        return run_daa(matrix, settings, window.window_id, *purpose, **changes)

    # The largest ensemble of the grid contains all the others.
    largest = family(n_dichotomies=max(study.n_dichotomies), n_runs=max(study.n_runs))
    scores = {}
    for k, r in product(study.n_dichotomies, study.n_runs):
        daa = settings.daa.model_copy(update={"n_dichotomies": k, "n_runs": r})
        scores[f"k={k}, r={r}"] = largest.complexity(k, r), share_of_possible(largest, daa)
    for setting in ("n_paths", "n_neighbors", "dissimilarity"):
        for value in getattr(study, setting):
            found = family(**{setting: value})
            scores[f"{setting}={value}"] = (
                found.complexity(),
                share_of_possible(found, settings.daa),
            )
    rows = [(variant, *values) for variant, values in scores.items()]
    return pd.DataFrame(rows, columns=["variant", "complexity", "share_of_possible"])
