"""On draws whose variances are known, in many series at once."""

import numpy as np
import pandas as pd
import pytest

from hemicycle.analysis.series.movement import measure_movement
from hemicycle.analysis.series.precision import add_standardised

N_GROUPS = [1, 1, 2, 6, 2, 3, 1, 5, 2, 4, 1, 3, 2, 8, 2, 3]
N_SERIES, N_DRAWS, LEVEL = 150, 16, 0.4


def unchanging(group_deviation, draw_deviation):
    rng = np.random.default_rng(0)
    series, window, draw = np.indices((N_SERIES, len(N_GROUPS), N_DRAWS)).reshape(3, -1)
    group = draw % np.array(N_GROUPS)[window]
    luck = rng.normal(0, group_deviation, (N_SERIES, len(N_GROUPS), 8))[series, window, group]
    draws = pd.DataFrame({"window_id": 100 * series + window, "series": series, "group": group})
    draws["method"] = "daa"
    windows = draws[draw == 0].assign(chamber="", disjoint=True).reset_index(drop=True)
    subsamples, shuffles = (
        draws.assign(complexity=rng.normal(LEVEL + luck, draw_deviation)) for _ in range(2)
    )
    return windows, subsamples, shuffles[draw < 3].assign(null="party")


@pytest.mark.parametrize("deviations", [(0.02, 0.07), (0.04, 0.06), (0.05, 0.04)])
def test_intervals_bands_and_the_test_of_change_keep_their_word(deviations):
    table = add_standardised(*unchanging(*deviations))
    covered = (table["standardised_low"] < LEVEL) & (table["standardised_high"] > LEVEL)
    assert 0.9 < covered.mean() < 0.99
    inside = table["standardised"].between(table["null_party_low"], table["null_party_high"])
    assert 0.92 < inside.mean() < 0.995
    assert table["null_chamber_low"].isna().all()
    fired = [measure_movement(series).change_p < 0.05 for _, series in table.groupby("series")]
    assert np.mean(fired) <= 0.1


def test_later_windows_change_no_value_interval_or_band():
    windows, subsamples, nulls = unchanging(0.04, 0.06)
    early = windows[windows["window_id"] % 100 < 5]
    before = add_standardised(early, subsamples, nulls).filter(regex="standardised|null")
    after = add_standardised(windows, subsamples, nulls)
    pd.testing.assert_frame_equal(before, after.loc[early.index, before.columns], check_exact=True)


def test_overlapping_windows_add_no_certainty():
    windows, subsamples, nulls = unchanging(0.04, 0.06)
    windows["disjoint"] = windows["window_id"] % 100 == 3
    table = add_standardised(windows, subsamples, nulls)
    assert table["standardised_error"].notna().all()
    assert table["degrees"].max() < add_standardised(*unchanging(0.04, 0.06))["degrees"].min() / 2
