"""Smoothing a series, in which each window counts by its precision."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.series.overlap import spans_of, variance_of_sum
from hemicycle.analysis.series.precision import SERIES, interval
from hemicycle.analysis.series.settings import SmoothingSettings

Floats = NDArray[np.float64]

_BAND = ["standardised_smooth", "standardised_smooth_low", "standardised_smooth_high"]


def add_smoothed(unsmoothed: pd.DataFrame, settings: SmoothingSettings) -> pd.DataFrame:
    """Smooth both indices within each series, over the windows with a value. Gaps stay gaps."""
    raw, band = np.full(len(unsmoothed), np.nan), np.full((len(unsmoothed), len(_BAND)), np.nan)
    table = unsmoothed.reset_index(drop=True)
    # The raw index follows the size of a term's matrix, so its smoothing never crosses a term.
    for _, term in table.dropna(subset="complexity").groupby(["chamber", "term", "method"]):
        raw[term.index] = _smooth_evenly(term["complexity"].to_numpy(), settings)
    for _, series in table.dropna(subset="standardised").groupby(SERIES):
        band[series.index] = _smooth_by_precision(series, settings)
    table.insert(list(table).index("complexity") + 1, "complexity_smooth", raw)
    for place, column in enumerate(_BAND):
        table.insert(list(table).index("standardised_high") + 1 + place, column, band[:, place])
    return table


def _smooth_by_precision(series: pd.DataFrame, settings: SmoothingSettings) -> Floats:
    """A row for each window: the smoothed value, and the two edges of its 95% band."""
    values, variances = series[["standardised", "variance"]].to_numpy(float).T
    errors, spans = np.sqrt(variances), spans_of(series)
    smoothed, variance = np.transpose(
        [
            (shares @ values[near], variance_of_sum(shares * errors[near], spans[near]))
            for near, shares in _neighbourhoods(1 / variances, settings)
        ]
    )
    smoothed = smoothed.clip(0, 1)
    return np.column_stack([smoothed, *interval(smoothed, variance, series["degrees"])])


def _smooth_evenly(values: Floats, settings: SmoothingSettings) -> Floats:
    """For values of unknown precision, which all count alike."""
    neighbourhoods = _neighbourhoods(np.ones(len(values)), settings)
    return np.clip([shares @ values[near] for near, shares in neighbourhoods], 0, 1)


def _neighbourhoods(
    precision: Floats, settings: SmoothingSettings
) -> Iterator[tuple[slice, Floats]]:
    """For each window: the windows that its smoothed value is made of, and each one's share."""
    n, width = len(precision), settings.width
    for centre in range(n):
        if settings.method == "lowess":
            # The two farthest windows of a neighbourhood get no weight, so they do not count.
            size = min(width + 2, n)
            first = min(max(centre - size // 2, 0), n - size)
            near = slice(first, first + size)
            yield near, _local_line(np.arange(first, first + size) - centre, precision[near])
        else:
            first = centre - (width - 1 if settings.method == "trailing" else width // 2)
            near = slice(max(first, 0), first + width)
            yield near, precision[near] / precision[near].sum()


def _local_line(offsets: NDArray[np.intp], precision: Floats) -> Floats:
    """Each value's share in the height, at offset 0, of a line fitted with tricube weights."""
    distances = np.abs(offsets) / max(np.abs(offsets).max(), 1)
    weights = precision * (1 - distances**3) ** 3
    weights /= weights.sum()
    middle = weights @ offsets
    spread = weights @ (offsets - middle) ** 2
    return weights * (1 - middle * (offsets - middle) / spread) if spread else weights
