"""The K-means baseline on a window, with as many runs and classes as the DAA has."""

import pandas as pd

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.families import describe_family
from hemicycle.clustering.kmeans import run_kmeans
from hemicycle.clustering.seeds import derive_seed


def analyse_with_kmeans(window: Window, settings: Analysis) -> dict[str, pd.DataFrame]:
    depth = settings.daa.n_dichotomies
    seed = derive_seed(settings.seed, window.window_id, "kmeans")
    family = run_kmeans(window.vectors, seed, max_classes=depth + 1, n_runs=settings.daa.n_runs)
    return describe_family(family, window, "kmeans", depth)
