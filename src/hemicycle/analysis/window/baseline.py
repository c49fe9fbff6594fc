"""The K-means baseline on a window, with as many runs and classes as the DAA has."""

import pandas as pd

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.families import describe_family
from hemicycle.clustering.family import Family
from hemicycle.clustering.kmeans import run_kmeans
from hemicycle.clustering.seeds import derive_seed


def kmeans_family(window: Window, settings: Analysis, *purpose: str | int) -> Family:
    """Each `purpose` has random numbers of its own."""
    daa, seed = settings.daa, derive_seed(settings.seed, window.window_id, "kmeans", *purpose)
    return run_kmeans(window.vectors, seed, max_classes=daa.n_dichotomies + 1, n_runs=daa.n_runs)


def analyse_with_kmeans(window: Window, settings: Analysis) -> dict[str, pd.DataFrame]:
    family = kmeans_family(window, settings)
    return describe_family(family, window, "kmeans", settings.daa.n_dichotomies)
