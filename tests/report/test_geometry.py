"""Seats, colours, lines, ribbons and the graph's layout."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist, squareform

from hemicycle.analysis.window.neighbourhood import lay_out_graph
from hemicycle.analysis.settings import DaaSettings
from hemicycle.report.content.outlines import joined, term_bands, term_lines
from hemicycle.report.content.palette import HUES, assign_colours
from hemicycle.report.content.seating import place_seats
from hemicycle.report.content.streams import draw_ribbons, stack_blocs


def test_seats_run_from_left_to_right_and_never_overlap():
    for n in [*range(2, 130), 435, 450, 751, 4500]:
        places, radius = place_seats(n)
        assert len(places) == n
        assert KDTree(places).query(places, 2)[0][:, 1].min() > 2 * radius
        assert (np.diff(np.arctan2(places[:, 1], -places[:, 0])) > -1e-3).all()


@given(st.lists(st.sampled_from([*HUES, None]), max_size=30), st.sets(st.sampled_from(HUES)))
def test_no_hue_is_given_twice_and_the_largest_group_gets_its_wish(wishes, reserved):
    colours = assign_colours(wishes, reserved)
    assert len(colours) == len(wishes)
    assert len({colour for colour in colours if colour in HUES}) == min(len(wishes), len(HUES))
    assert sum(colour in HUES for colour in colours) <= len(HUES)
    assert not wishes or wishes[0] in (None, colours[0])


def test_a_bloc_has_its_main_partys_colour(chambers):
    chamber = chambers["Lower"]
    assert (
        chamber.blocs.set_index("name")["colour"].to_dict() == chamber.parties["colour"].to_dict()
    )


def test_no_line_or_band_crosses_a_term(chambers):
    windows, new_term = chambers["Lower"].windows, np.datetime64("2020-06-01")
    times, heights = joined(term_lines(windows, "complexity_smooth"))
    (crossing,) = np.flatnonzero(np.diff(times > new_term))
    assert np.isnan(heights[crossing])
    first, second = term_bands(windows, "chamber")
    assert first[0].max() <= new_term <= second[0].min()


def test_ribbons_fill_the_bars_that_they_leave_and_reach(chambers):
    chamber = chambers["Lower"]
    bars = stack_blocs(chamber)
    ribbons = [shape for shapes in draw_ribbons(chamber, bars).values() for shape in shapes]
    april = bars[bars["label"] == "April 2020"]  # when the switcher crosses
    tops, bottoms = april["top"].to_numpy(), (april["top"] + april["n_members"]).to_numpy()
    for side in (-1, 1):
        edge = (april["time"] + side * april["half_width"]).to_numpy()[0]
        ends = [y[abs(times - edge) < np.timedelta64(2, "s")] for times, y in ribbons]
        spans = np.array(sorted(sorted(end) for end in ends if len(end)))
        assert (spans[1:, 0] > spans[:-1, 1] - 1e-9).all()
        inside = (spans[:, :1] > tops - 1e-9) & (spans[:, 1:] < bottoms + 1e-9)
        assert np.ptp(spans, axis=1) @ inside == pytest.approx(april["n_members"].to_numpy())


def test_the_layout_repeats_itself_and_keeps_groups_apart():
    group = np.arange(90) % 3
    points = 8 * np.eye(3)[group] + np.random.default_rng(0).normal(size=(90, 3))
    first, second = (lay_out_graph(squareform(pdist(points)), DaaSettings()) for _ in range(2))
    assert first["graph_members"].equals(second["graph_members"])
    places = first["graph_members"][["x", "y"]].to_numpy()
    assert 0 <= places.min() < places.max() <= 1
    assert (group[KDTree(places).query(places, 2)[1][:, 1]] == group).all()
