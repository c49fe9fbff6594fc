"""Each term's mean complexity, and whether its windows really differ."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.series.movement import Movement, measure_movement, scatter_over_luck
from hemicycle.analysis.series.overlap import spans_of, variance_of_sum
from hemicycle.analysis.series.precision import SERIES, interval

_TERM = ["chamber", "term", "method"]


def average_terms(unsmoothed: pd.DataFrame) -> pd.DataFrame:
    """The table `terms`. Terms that are the windows of one series share its test of change."""
    standardised = unsmoothed.dropna(subset="standardised")
    movements = {key: measure_movement(series) for key, series in standardised.groupby(SERIES)}
    rows = [
        dict(zip(_TERM, key, strict=True))
        | _average_raw(windows)
        | _average_standardised(windows.dropna(subset="standardised"))
        | {"subsample_members": windows["subsample_members"].iloc[0]}
        | movements.get(tuple(windows[SERIES].iloc[0]), Movement(0))._asdict()
        for key, windows in unsmoothed.dropna(subset="complexity").groupby(_TERM, sort=False)
    ]
    return pd.DataFrame(rows).astype({"peak_window": "str", "trough_window": "str"})


def _average_raw(windows: pd.DataFrame) -> dict[str, object]:
    values = windows["complexity"].to_numpy()
    # Sliding windows share roll calls: they are worth only as many as fit side by side.
    low, high = interval(values.mean(), *long_run_variance(values, windows["disjoint"].sum()))
    return {
        "term_start": windows["window_start"].iloc[0],
        "term_end": windows["window_end"].iloc[-1],
        "n_windows": len(values),
        "complexity": values.mean(),
        "low": low,
        "high": high,
        "instability": windows["instability"].mean(),
    }


def _average_standardised(windows: pd.DataFrame) -> dict[str, object]:
    """The interval is that of luck, widened as far as the windows scatter beyond theirs."""
    mean, variance, degrees = windows["standardised"].mean(), np.nan, np.nan
    if len(windows):
        errors = np.sqrt(windows["variance"].to_numpy()) / len(windows)
        widening = max(scatter_over_luck(windows[windows["disjoint"]]), 1)
        variance = widening * variance_of_sum(errors, spans_of(windows))
        degrees = windows["degrees"].iloc[0]
    low, high = interval(mean, variance, degrees)
    return {"standardised": mean, "standardised_low": low, "standardised_high": high}


def long_run_variance(values: NDArray[np.float64], n_disjoint: int) -> tuple[float, int]:
    """The variance of the mean and its degrees of freedom, by equally weighted cosines.

    Only the slowest cosines of the series are used, which autocorrelation inflates just as it does
    the mean's variance. Their number is 0.4 n^(2/3).
    """
    from scipy.fft import dct

    n_cosines = int(0.4 * n_disjoint ** (2 / 3))
    if n_cosines < 1:
        return np.nan, 0
    return np.mean(dct(values, norm="ortho")[1 : n_cosines + 1] ** 2) / len(values), n_cosines
