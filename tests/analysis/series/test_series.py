from datetime import date

import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter
from scipy.stats import pearsonr, spearmanr

from hemicycle.analysis.series.complexity import (
    average_terms,
    correlate,
    margin_of_mean,
    smooth_complexity,
)
from hemicycle.analysis.settings import SmoothingSettings, WindowSettings


def series(values, term="1", years=1):
    starts = 1900 + np.arange(len(values))
    return pd.DataFrame(
        {
            "chamber": "",
            "term": term,
            "method": "daa",
            "window_start": [date(year, 1, 1) for year in starts],
            "window_end": [date(year + years - 1, 12, 31) for year in starts],
            "complexity": values,
            "instability": 0.0,
        }
    )


def smooth(table, **settings):
    return smooth_complexity(table, SmoothingSettings(**settings))["complexity_smooth"].tolist()


def test_means_skip_windows_without_a_value():
    table = series([0.1, 0.2, np.nan, 0.6, 0.4])
    assert smooth(table, width=3) == pytest.approx([0.15, 0.3, np.nan, 0.4, 0.5], nan_ok=True)
    trailing = smooth(table, width=3, method="trailing")
    assert trailing == pytest.approx([0.1, 0.15, np.nan, 0.3, 0.4], nan_ok=True)


def test_lowess_keeps_a_line_and_flattens_a_spike():
    line = np.linspace(0.1, 0.9, 11)
    assert smooth(series(line), method="lowess") == pytest.approx(line)
    spike = smooth(series([0.2] * 5 + [0.8] + [0.2] * 5), method="lowess")
    assert 0.2 < spike[5] < 0.5


@pytest.mark.parametrize("method", ["moving_average", "trailing", "lowess"])
def test_smoothing_never_crosses_a_term(method):
    values = [0.1] * 6 + [0.9] * 2 + [0.5]
    assert smooth(series(values, list("111111223")), method=method) == pytest.approx(values)


def test_term_averages():
    terms = average_terms(
        series([0.1, 0.3, np.nan, 0.5, 0.3, 0.8], list("111112")), WindowSettings()
    )
    assert terms["complexity"].tolist() == pytest.approx([0.3, 0.8])
    assert terms["n_windows"].tolist() == [4, 1]
    assert terms["low"][0] < 0.3 < terms["high"][0]
    assert terms[["low", "high"]].iloc[1].isna().all()


@pytest.mark.parametrize(("n", "autocorrelation"), [(17, 0), (24, 0.5), (51, 0.5), (51, 0.7)])
def test_intervals_cover_the_true_mean_despite_autocorrelation(n, autocorrelation):
    shocks = np.random.default_rng(n).normal(size=(1500, n + 50))
    samples = lfilter([1], [1, -autocorrelation], shocks)[:, 50:]
    covered = np.mean([abs(values.mean()) <= margin_of_mean(values, n) for values in samples])
    assert 0.9 <= covered <= 0.97


def test_overlapping_windows_count_for_fewer():
    values = np.random.default_rng(0).uniform(0.3, 0.4, 20)
    assert average_terms(series(values), WindowSettings())["low"].notna().all()
    for length, step, years in (("10 years", "1 year", 10), ("100 rollcalls", "10 rollcalls", 1)):
        sliding = WindowSettings(length=length, step=step)
        assert average_terms(series(values, years=years), sliding)["low"].isna().all()


def test_correlations_equal_scipys_on_the_windows_that_have_both():
    x, y = np.random.default_rng(0).random((2, 12))
    table = pd.DataFrame({"x": [*x, np.nan], "flat": 1.0}).rename_axis(columns="name")
    found = correlate(table, pd.Series([*y, 0.5])).set_index("name")
    assert found.loc["x"].tolist() == pytest.approx([12, spearmanr(x, y)[0], pearsonr(x, y)[0]])
    assert found.loc["flat"].isna().tolist() == [False, True, True]
