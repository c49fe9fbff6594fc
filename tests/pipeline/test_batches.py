"""A batch keeps its name, and so its results, unless what it holds has changed."""

import pytest

from hemicycle import load_source
from hemicycle.analysis.settings import Analysis
from hemicycle.pipeline.batches import store_vectors
from hemicycle.pipeline.listing import LISTING, read_listing
from tests.workflow.chamber import simulated_votes


@pytest.fixture
def batches(tmp_path):
    def name_batches(votes, **window):
        load_source(votes).write(tmp_path)
        store_vectors(tmp_path, Analysis(window=window), tmp_path / "vectors")
        listing = read_listing(tmp_path / "vectors" / LISTING)
        return {
            (scope, name, *(unit["window_id"] for unit in units))
            for scope in ("window", "term")
            for name, units in listing[scope].items()
        }

    return name_batches


def windows_in(batches):
    return sorted(window for scope, _, *ids in batches if scope == "window" for window in ids)


@pytest.mark.parametrize(
    ("window", "dated", "redone"),
    [
        ({"length": "1 month"}, True, ["2021-02"]),
        ({"length": "2 months", "step": "1 month"}, True, ["2021-01"]),
        ({"length": "15 rollcalls", "min_rollcalls": 5}, False, ["no.46"]),
    ],
)
def test_one_more_rollcall_redoes_only_the_open_window(batches, window, dated, redone):
    votes = simulated_votes().drop(columns=[] if dated else "date")
    earlier = votes[votes["rollcall"] != votes["rollcall"].iloc[-1]]
    assert windows_in(batches(votes, **window) - batches(earlier, **window)) == redone


@pytest.mark.parametrize("column", ["title", "name"])
def test_a_new_title_or_name_redoes_the_term_and_no_window(batches, column):
    votes = simulated_votes()
    named = votes.assign(title="Motion", name=votes["member"])
    changed = batches(named.assign(**{column: "New " + named[column]})) - batches(named)
    assert [scope for scope, *_ in changed] == ["term"]
