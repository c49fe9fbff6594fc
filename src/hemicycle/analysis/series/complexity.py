"""Complexity over time: one table, its smoothed series and its averages by term."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.series.settings import SmoothingSettings
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.window.settings import NULLS

METHODS = ("daa", "kmeans")

_SERIES = ["chamber", "term", "method"]


def compute_complexity(
    settings: Analysis,
    *,
    windows: pd.DataFrame,
    scores: pd.DataFrame,
    stability: pd.DataFrame,
    comparison: pd.DataFrame,
    nulls: pd.DataFrame | None = None,
) -> dict[str, pd.DataFrame]:
    """Both methods' values as one series, and how they compare in each term."""
    return {
        "unsmoothed": tabulate_complexity(windows, scores, stability, nulls),
        "comparison_by_term": compare_by_term(comparison, windows),
    }


def smooth_series(settings: Analysis, *, unsmoothed: pd.DataFrame) -> dict[str, pd.DataFrame]:
    complexity = smooth_complexity(unsmoothed, settings.smoothing)
    return {"complexity": complexity, "terms": average_terms(complexity)}


def tabulate_complexity(
    windows: pd.DataFrame, scores: pd.DataFrame, stability: pd.DataFrame, nulls: pd.DataFrame | None
) -> pd.DataFrame:
    """A row for each window and method, also for windows that have no value."""
    of_daa = stability.set_index("window_id")[["instability"]]
    for null in NULLS:
        for edge, statistic in (("low", "min"), ("high", "max")):
            of_daa[f"null_{null}_{edge}"] = (
                np.nan
                if nulls is None
                else nulls[nulls["null"] == null].groupby("window_id")["complexity"].agg(statistic)
            )
    table = (
        windows.rename(columns={"reason": "unusable"})
        .merge(pd.DataFrame({"method": METHODS}), how="cross")
        .merge(scores, how="left")
        .merge(of_daa.reset_index().assign(method="daa"), how="left")
        .astype({"n_distinct": "Int64", "n_generated": "Int64", "shallow": "boolean"})
    )
    unusable, alike = table.pop("unusable"), table.pop("reason")
    return table.drop(columns="batch").assign(reason=unusable.fillna(alike))


def smooth_complexity(complexity: pd.DataFrame, settings: SmoothingSettings) -> pd.DataFrame:
    """Add `complexity_smooth`, within each term, over the windows that have a value."""
    smoothed = smooth_within(complexity, "complexity", _SERIES, settings)
    table = complexity.copy()
    table.insert(list(table).index("complexity") + 1, "complexity_smooth", smoothed)
    return table


def smooth_within(
    table: pd.DataFrame, column: str, groups: list[str], settings: SmoothingSettings
) -> pd.Series:
    """A column smoothed within each group, whose rows are in order of time. Gaps stay gaps."""
    smoothed = pd.Series(np.nan, table.index)
    for _, values in table.dropna(subset=column).groupby(groups)[column]:
        smoothed[values.index] = _smooth(values, settings)
    return smoothed


def _smooth(values: pd.Series, settings: SmoothingSettings) -> NDArray[np.float64]:
    if settings.method != "lowess":
        centred = settings.method == "moving_average"
        return values.rolling(settings.width, min_periods=1, center=centred).mean().to_numpy()
    if len(values) < 3:
        return values.to_numpy()
    from statsmodels.nonparametric.smoothers_lowess import lowess  # Slow to import.

    # The two farthest points of a neighbourhood get no weight, so they do not count.
    share = min((settings.width + 2) / len(values), 1)
    # Robust reweighting is unstable on so few points.
    fitted = lowess(values, np.arange(len(values)), share, it=0, return_sorted=False)
    return fitted.clip(0, 1)


def average_terms(complexity: pd.DataFrame) -> pd.DataFrame:
    """Each term's mean complexity, with a 95% interval that allows for autocorrelation."""
    rows = []
    for key, series in complexity.dropna(subset="complexity").groupby(_SERIES, sort=False):
        values = series["complexity"].to_numpy()
        # Sliding windows share roll calls: they are worth only as many as fit side by side.
        margin = margin_of_mean(values, series["disjoint"].sum())
        rows.append(
            dict(zip(_SERIES, key, strict=True))
            | {
                "term_start": series["window_start"].min(),
                "term_end": series["window_end"].max(),
                "n_windows": len(values),
                "complexity": values.mean(),
                "low": np.maximum(values.mean() - margin, 0),
                "high": np.minimum(values.mean() + margin, 1),
                "instability": series["instability"].mean(),
            }
        )
    return pd.DataFrame(rows)


def margin_of_mean(values: NDArray[np.float64], n_disjoint: int) -> float:
    """Half a 95% interval, by the equal-weighted cosine estimator of long-run variance.

    Only the slowest cosines of the series are used, which autocorrelation inflates just as it does
    the mean's variance. Their number, 0.4 n^(2/3), is the t-distribution's degrees of freedom.
    """
    from scipy.fft import dct
    from scipy.special import stdtrit

    n_cosines = int(0.4 * n_disjoint ** (2 / 3))
    if n_cosines < 1:
        return float("nan")
    variance = np.mean(dct(values, norm="ortho")[1 : n_cosines + 1] ** 2)
    return float(stdtrit(n_cosines, 0.975) * np.sqrt(variance / len(values)))


def compare_by_term(comparison: pd.DataFrame, windows: pd.DataFrame) -> pd.DataFrame:
    """The mean over each term's windows of the comparison between the DAA and K-means."""
    table = windows[["window_id", "chamber", "term"]].merge(comparison).drop(columns="window_id")
    groups = table.groupby([*_SERIES, "n_classes"], sort=False)
    return groups.mean().assign(n_windows=groups.size()).reset_index()
