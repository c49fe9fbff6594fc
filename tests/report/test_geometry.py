"""Seats, colours, lines and ribbons."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import KDTree

from hemicycle.report.content.colours import HUES, PALE, assign_colours
from hemicycle.report.content.outlines import joined, trace_bands, trace_lines
from hemicycle.report.content.seating import place_seats, seat_members
from hemicycle.report.content.streams import draw_ribbons, join_flows, stack_blocs
from hemicycle.report.content.timeline import in_days


def test_seats_run_from_left_to_right_and_never_overlap():
    for n in [*range(2, 130), 435, 450, 751, 4500]:
        places, radius = place_seats(n)
        assert len(places) == n
        assert KDTree(places).query(places, 2)[0][:, 1].min() > 2 * radius
        assert (np.diff(np.arctan2(places[:, 1], -places[:, 0])) > -1e-3).all()


def test_blocs_and_the_members_within_them_sit_by_position(term_of):
    by_bloc = seat_members(term_of()).groupby("bloc", sort=False)["dim1"]
    assert by_bloc.median().is_monotonic_increasing
    assert by_bloc.is_monotonic_increasing.all()
    assert by_bloc.ngroup().is_monotonic_increasing


@given(st.lists(st.sampled_from([*HUES[:3], None]), max_size=60))
def test_no_colour_is_given_twice_and_the_largest_group_gets_its_wish(wishes):
    colours = list(assign_colours({str(i): wish for i, wish in enumerate(wishes)}, {}).values())
    assert len({*colours} - {PALE}) == len(wishes)
    assert not wishes or wishes[0] in (None, colours[0])


def test_a_party_has_the_colour_of_the_settings_and_its_bloc_takes_after_it(chamber_of):
    assert chamber_of().party_colours["=1+1"] == chamber_of().bloc_colours["=1+1"] == "#fdf38e"


def test_no_line_or_band_crosses_a_term(chamber_of):
    windows, (between,) = chamber_of().windows, in_days(["2021-01-01"])
    times, heights = joined(trace_lines(windows, "standardised_smooth"))
    (crossing,) = np.flatnonzero(np.diff(times > between))
    assert np.isnan(heights[crossing])
    first, second = trace_bands(windows, "null_chamber")
    assert first[0].max() < between < second[0].min()


def test_ribbons_fill_the_bars_that_they_leave_and_reach(chamber_of):
    chamber = chamber_of()
    bars = stack_blocs(chamber)
    flows = join_flows(chamber, bars)
    ribbons = [shape for shapes in draw_ribbons(flows).values() for shape in shapes]
    crossed = flows.query("from_bloc != to_bloc")["to_window"].iloc[-1]
    month = bars[bars["window_id"] == crossed]
    tops, sizes = month["top"].to_numpy(float), month["n_members"].to_numpy(float)
    for side in (-1, 1):
        edge = (month["time"] + side * month["half_width"]).iloc[0]
        ends = [y[abs(times - edge) < 1e-6] for times, y in ribbons]
        spans = np.array(sorted(sorted(end) for end in ends if len(end)))
        assert (spans[1:, 0] > spans[:-1, 1] - 1e-9).all()
        inside = (spans[:, :1] > tops - 1e-9) & (spans[:, 1:] < tops + sizes + 1e-9)
        assert np.ptp(spans, axis=1) @ inside == pytest.approx(sizes)
