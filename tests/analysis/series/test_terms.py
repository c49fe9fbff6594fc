import numpy as np
import pandas as pd
import pytest
from scipy.signal import lfilter
from scipy.stats import chi2, pearsonr, spearmanr, t

from hemicycle.analysis.series.correlations import correlate, correlate_yardsticks
from hemicycle.analysis.series.terms import average_terms, long_run_variance


def test_term_averages(series):
    terms = average_terms(series([0.1, 0.3, np.nan, 0.5, 0.3, 0.8], list("111112")))
    assert terms["complexity"].tolist() == terms["standardised"].tolist()
    assert terms["complexity"].tolist() == pytest.approx([0.3, 0.8])
    assert terms["n_windows"].tolist() == terms["n_tested"].tolist() == [4, 1]
    assert terms["low"][0] < 0.3 < terms["high"][0]
    assert terms[["low", "high", "change_p", "peak_window"]].iloc[1].isna().all()
    scatter = np.std([0.1, 0.3, 0.5, 0.3], ddof=1) / 2
    expected = [0.3 + 1.96 * scatter, 0.8 + 1.96 * 0.02]
    assert terms["standardised_high"].tolist() == pytest.approx(expected, abs=1e-3)


def test_a_term_without_standardised_values_keeps_its_raw_mean(series):
    term = average_terms(series([0.2, 0.4]).assign(standardised=np.nan)).iloc[0]
    assert (term["complexity"], term["n_tested"]) == (pytest.approx(0.3), 0)
    assert term[["standardised", "standardised_low", "change_p"]].isna().all()


def test_the_test_of_change_is_cochrans(series):
    term = average_terms(series([0.3, 0.34, 0.26, 0.3])).iloc[0]
    assert term["change_p"] == pytest.approx(chi2.sf(8, 3), abs=1e-3)
    assert term["real_share"] == pytest.approx(1 - 3 / 8)


def test_only_a_window_that_stands_out_beyond_its_own_luck_is_named(series):
    values = [0.3, 0.31, 0.45, 0.29, 0.3, 0.3, 0.31, 0.2]
    term = average_terms(series(values, variance=[0.02**2] * 7 + [0.08**2])).iloc[0]
    assert term["peak_window"] == "w2"
    assert pd.isna(term["trough_window"])
    noisy = average_terms(series(values, variance=0.08**2)).iloc[0]
    assert noisy["change_p"] > 0.05
    assert noisy[["peak_window", "trough_window"]].isna().all()


def test_whole_terms_share_the_test_of_their_series(series):
    terms = average_terms(series([0.2, 0.2, 0.5], list("123")).assign(series=""))
    assert (terms["change_p"] < 0.001).all()
    assert terms["peak_window"].tolist() == ["w2"] * 3


def test_overlapping_windows_count_for_fewer(series):
    values = np.random.default_rng(0).uniform(0.3, 0.32, 20)
    apart, sliding = (average_terms(series(values, stride=stride)).iloc[0] for stride in (10, 1))
    assert (apart["n_tested"], sliding["n_tested"]) == (20, 2)
    assert pd.notna(apart["low"])
    assert pd.isna(sliding["low"])
    widths = [term["standardised_high"] - term["standardised_low"] for term in (apart, sliding)]
    assert widths[1] > 2.5 * widths[0]


@pytest.mark.parametrize(("n", "autocorrelation"), [(17, 0), (24, 0.5), (51, 0.5), (51, 0.7)])
def test_raw_intervals_cover_the_true_mean_despite_autocorrelation(n, autocorrelation):
    shocks = np.random.default_rng(n).normal(size=(1500, n + 50))
    samples = lfilter([1], [1, -autocorrelation], shocks)[:, 50:]
    variance, degrees = np.transpose([long_run_variance(values, n) for values in samples])
    covered = abs(samples.mean(axis=1)) <= t.ppf(0.975, degrees) * variance**0.5
    assert 0.9 <= covered.mean() <= 0.97


def test_correlations_equal_scipys_on_the_windows_that_have_both():
    x, y = np.random.default_rng(0).random((2, 12))
    found = correlate(pd.Series([*x, np.nan]), pd.Series([*y, 0.5]))
    assert list(found.values()) == pytest.approx([12, spearmanr(x, y)[0], pearsonr(x, y)[0]])
    assert np.isnan(correlate(pd.Series(x), pd.Series(1.0, range(12)))["spearman"])


def test_correlations_keep_to_one_size_of_subsample(series):
    table = series([0.9, 0.8, 0.1, 0.2, 0.3]).assign(
        subsample_members=[20, 20, 80, 80, 80], n_rollcalls=10
    )
    yardsticks = table[["window_id"]].assign(rice=[0.1, 0.2, 0.5, 0.6, 0.7])
    found = correlate_yardsticks(None, yardsticks=yardsticks, unsmoothed=table)["correlations"]
    rice = found.iloc[0]
    assert rice["spearman"] < 0
    assert (rice["standardised_n_windows"], rice["standardised_spearman"]) == (3, 1)
