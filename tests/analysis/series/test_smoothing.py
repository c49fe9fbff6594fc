import numpy as np
import pandas as pd
import pytest

from hemicycle.analysis.series.settings import SmoothingSettings
from hemicycle.analysis.series.smoothing import add_smoothed

each_method = pytest.mark.parametrize("method", ["moving_average", "trailing", "lowess"])


def smooth(table, column="standardised_smooth", **settings):
    return add_smoothed(table, SmoothingSettings(**settings))[column].to_numpy()


@pytest.mark.parametrize("width", [1, 2, 3, 4, 5, 30])
@pytest.mark.parametrize("method", ["moving_average", "trailing"])
def test_means_equal_those_of_pandas_and_skip_gaps(series, method, width):
    values = pd.Series(np.random.default_rng(width).random(12)).mask(lambda s: s.index == 4)
    rolling = values.dropna().rolling(width, min_periods=1, center=method == "moving_average")
    for column in ("complexity_smooth", "standardised_smooth"):
        found = smooth(series(values), column, method=method, width=width)
        np.testing.assert_allclose(found, rolling.mean().reindex(values.index))


def test_a_precise_window_counts_for_more_in_the_standardised_series_alone(series):
    table = series([0.1, 0.6], variance=[0.001, 0.004])
    assert smooth(table) == pytest.approx([0.2, 0.2])
    assert smooth(table, "complexity_smooth") == pytest.approx([0.35, 0.35])
    assert smooth(table, "standardised_smooth_high")[0] == pytest.approx(
        0.2 + 1.96 / np.sqrt(1000 + 250), abs=1e-3
    )


def test_lowess_equals_a_weighted_line_through_each_neighbourhood(series):
    rng = np.random.default_rng(0)
    values, variance, x = rng.uniform(0.3, 0.6, 12), rng.uniform(1, 4, 12) / 1000, np.arange(12)
    expected = []
    for centre in x:
        distance = abs(x - centre) / np.sort(abs(x - centre))[6]
        weights = np.maximum(1 - distance**3, 0) ** 3 / variance
        expected.append(np.polyval(np.polyfit(x, values, 1, w=weights**0.5), centre))
    assert smooth(series(values, variance=variance), method="lowess") == pytest.approx(expected)


@each_method
def test_smoothing_crosses_terms_only_where_they_are_one_series(series, method):
    values = [0.1] * 6 + [0.9] * 2 + [0.5]
    table = series(values, list("111111223"))
    assert smooth(table, method=method) == pytest.approx(values)
    assert 0.1 < smooth(table.assign(series=""), method=method)[6] < 0.8


@each_method
@pytest.mark.parametrize("stride", [10, 2])
def test_the_band_covers_a_constant_level_however_windows_overlap(series, method, stride):
    luck = np.random.default_rng(stride).normal(0, 0.02 * np.sqrt(10), 1500 * stride + 10)
    values = 0.5 + np.convolve(luck, np.full(10, 0.1), "valid")[::stride]
    table = add_smoothed(series(values, stride=stride), SmoothingSettings(method=method))
    covered = (table["standardised_smooth_low"] < 0.5) & (table["standardised_smooth_high"] > 0.5)
    assert 0.92 < covered.mean() < 0.98
