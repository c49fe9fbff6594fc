"""Complexity over time: the table of both indices, by window and method."""

import pandas as pd

from hemicycle.analysis.series.precision import add_standardised
from hemicycle.analysis.series.smoothing import add_smoothed
from hemicycle.analysis.series.terms import average_terms
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.spans import parse_span

METHODS = ("daa", "kmeans")

_COUNTS = ["n_distinct", "n_generated", "n_contested", "subsample_members", "subsample_rollcalls"]


def compute_complexity(
    settings: Analysis,
    *,
    windows: pd.DataFrame,
    scores: pd.DataFrame,
    stability: pd.DataFrame,
    comparison: pd.DataFrame,
    subsamples: pd.DataFrame,
    subsample_designs: pd.DataFrame,
    nulls: pd.DataFrame | None = None,
) -> dict[str, pd.DataFrame]:
    """A row for each window and method, with a value or not; and how the methods compare."""
    whole_terms = [text for text in windows["length"].unique() if parse_span(text).unit == "term"]
    table = (
        windows.drop(columns="batch")
        .rename(columns={"reason": "unusable"})
        .assign(series=windows["term"].mask(windows["length"].isin(whole_terms), ""))
        .merge(subsample_designs, how="left")
        .merge(pd.DataFrame({"method": METHODS}), how="cross")
        .merge(scores, how="left")
        .merge(stability.assign(method="daa"), how="left")
        .astype(dict.fromkeys(_COUNTS, "Int64") | {"shallow": "boolean"})
    )
    table = add_standardised(table, subsamples, nulls)
    unusable = table.pop("unusable")
    for column in ("standardised_reason", "reason"):
        table[column] = unusable.fillna(table.pop(column))
    return {"unsmoothed": table, "comparison_by_term": compare_by_term(comparison, windows)}


def smooth_series(settings: Analysis, *, unsmoothed: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The tables `complexity` and `terms`."""
    complexity = add_smoothed(unsmoothed, settings.smoothing).drop(columns=["variance", "degrees"])
    return {"complexity": complexity, "terms": average_terms(unsmoothed)}


def compare_by_term(comparison: pd.DataFrame, windows: pd.DataFrame) -> pd.DataFrame:
    """The mean over each term's windows of the comparison between the DAA and K-means."""
    table = windows[["window_id", "chamber", "term"]].merge(comparison).drop(columns="window_id")
    groups = table.groupby(["chamber", "term", "method", "n_classes"], sort=False)
    return groups.mean().assign(n_windows=groups.size()).reset_index()
