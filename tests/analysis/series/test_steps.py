import numpy as np
import pandas as pd
import pytest

from hemicycle.analysis.series.changes import list_steps
from hemicycle.analysis.series.steps import find_steps
from hemicycle.analysis.settings import Analysis


def changes(table):
    return list_steps(Analysis(), unsmoothed=table)["complexity_changes"]


def levels(*stretches):
    values = np.concatenate([np.full(length, level) for level, length in stretches])
    return values + np.random.default_rng(0).normal(0, 0.01, len(values))


def test_steps_are_dated_at_their_first_window_also_across_terms_and_gaps(series):
    values = levels((0.2, 9), (0.4, 8), (0.3, 7))
    values[3] = np.nan
    found = changes(series(values, ["1"] * 9 + ["2"] * 15))
    assert found["window_id"].tolist() == ["w9", "w17"]
    assert found["earliest_window"][0] == found["latest_window"][0] == "w9"
    np.testing.assert_allclose(found[["before", "after"]], [[0.2, 0.4], [0.4, 0.3]], atol=0.01)
    assert found["description"][1] == "Complexity fell from a mean of 0.39 to 0.30."


def test_a_level_that_comes_back_makes_two_steps(series):
    found = changes(series(levels((0.2, 10), (0.4, 4), (0.2, 10))))
    assert found["window_id"].tolist() == ["w10", "w14"]


def test_no_step_is_made_by_a_spike_by_overlap_or_by_another_size(series):
    assert changes(series(levels((0.2, 10), (0.7, 1), (0.2, 10)))).empty
    step = levels((0.2, 10), (0.4, 10))
    assert changes(series(step, stride=1)).empty
    assert changes(series(step).assign(subsample_members=[40] * 10 + [80] * 10)).empty
    assert changes(series(np.full(20, 0.1))).empty


@pytest.mark.parametrize("passing", [0, 0.1])
def test_a_series_without_a_step_seldom_gets_one(passing):
    rng = np.random.default_rng(0)
    variances = rng.uniform(0.01, 0.05, 20) ** 2
    series = rng.normal(0.3, np.sqrt(variances + passing**2), (200, 20))
    assert np.mean([bool(find_steps(values, variances, 3, rng)) for values in series]) <= 0.09


def test_the_range_of_doubt_holds_the_true_place():
    rng = np.random.default_rng(0)
    series = rng.normal(np.repeat([0.3, 0.35], 15), 0.03, (100, 30))
    found = [find_steps(values, np.full(30, 0.03**2), 3, rng) for values in series]
    held = [steps[0].earliest <= 15 <= steps[0].latest for steps in found if len(steps) == 1]
    assert len(held) > 70
    assert np.mean(held) >= 0.9


@pytest.mark.parametrize(("resumed", "n_steps"), [("2002-01", 1), ("2005-01", 0)])
def test_a_step_may_span_a_recess_but_no_hole_in_the_data(series, resumed, n_steps):
    months = pd.period_range("2000-01", periods=10, freq="M")
    months = months.append(pd.period_range(resumed, periods=10, freq="M"))
    table = series(levels((0.2, 10), (0.4, 10)))
    dated = table.assign(window_start=months.start_time.date, window_end=months.end_time.date)
    assert len(changes(dated)) == n_steps
