"""What the file holds, read without a browser."""

import base64
import json
import re
import zlib
from itertools import product

import numpy as np
import pytest

from hemicycle.ballots import VOTES
from hemicycle.report.page import ballots, details, render_page, rendering
from hemicycle.report.page.ballots import TermBallots
from hemicycle.report.page.charts.parties import chart_agreement
from hemicycle.report.page.charts.parts import Timeline
from hemicycle.report.page.details import pack_details, spread_order
from hemicycle.report.page.groups import list_blocs
from hemicycle.report.page.listings import tabulate_chamber
from hemicycle.results import Results
from hemicycle.tables import write_table


def unpack(text):
    return json.loads(zlib.decompress(base64.b64decode(text)))


def words(page):
    return " ".join(re.sub(r"(?s)<script.*?</script>", "", page).split())


def test_the_packed_ballots_are_the_table_of_votes(term_of, results, monkeypatch):
    monkeypatch.setattr(ballots, "_PART", 100)
    monkeypatch.setattr(ballots, "_BLOCK", 5000)
    term = term_of()
    results["votes"] = results["votes"].drop(results["votes"].query("vote == 'absent'").index[::2])
    packed = {
        cell: int(letter)
        for part in (unpack(text) for _, text in TermBallots(term).pack_parts())
        for cell, letter in zip(
            product(part["rollcalls"]["id"], part["members"]), part["ballots"], strict=True
        )
        if letter != "."
    }
    votes = results["votes"][results["votes"]["rollcall"].isin(term.rollcalls["rollcall"])]
    assert {key: VOTES[code % 4] for key, code in packed.items()} == {
        (row.rollcall, row.member): row.vote for row in votes.itertuples()
    }
    rebellions = set(term["rebellions"][["rollcall", "member"]].itertuples(index=False))
    assert {key for key, code in packed.items() if code in (4, 5)} == rebellions


def test_a_change_of_party_starts_a_spell(term_of, results, planted):
    term, votes = term_of(), results["votes"].copy()
    later = votes["rollcall"].isin(term.rollcalls["rollcall"][100:])
    votes.loc[later & (votes["member"] == planted.switcher), "party"] = None
    results["votes"] = votes
    spells = TermBallots(term).party_spells.query("member == @planted.switcher")
    assert spells[["first", "last"]].to_numpy().tolist() == [[91, 190], [191, 410]]
    assert spells["party"].isna().tolist() == [False, True]


def test_blocs_and_wings_list_the_planted_members(term_of, planted):
    blocs = list_blocs(term_of())
    (wing,) = (wing for bloc in blocs for wing in bloc.wings)
    assert set(wing.members) == set(planted.truth.query("role == 'wing'")["member"])
    assert sorted(m for bloc in blocs for m in bloc.members) == sorted(planted.truth["member"])
    assert [member for bloc in blocs for member in bloc.former] == [planted.switcher]


def test_one_who_is_not_listed_at_the_end_is_not_said_to_have_left_the_bloc(term_of, results):
    votes, last = results["votes"], term_of().rollcalls["rollcall"].iloc[-1]
    ballot = votes[votes["rollcall"] == last][:1]
    results["votes"] = votes.drop(ballot.index)
    blocs = list_blocs(term_of())
    assert {member for bloc in blocs for member in bloc.unlisted} == set(ballot["member"])
    assert not set(ballot["member"]) & {member for bloc in blocs for member in bloc.former}


def test_a_term_is_dated_by_its_roll_calls(chamber_of, term_of):
    dates = term_of().rollcalls["date"].astype(str)
    row = tabulate_chamber(chamber_of())["terms"]["rows"][-1]
    assert row[:3] == ("second", dates.min(), dates.max())


def test_agreement_on_few_roll_calls_is_a_fraction(term_of, results):
    pairs = results["term_party_agreement"].query("term == 'second'")
    counts = {"n_agreed": [4, 10, 10], "n_rollcalls": [6, 20, 20], "agreement": [4 / 6, 0.5, 0.5]}
    results["term_party_agreement"] = pairs.assign(**counts)
    (matrix,) = chart_agreement(term_of(), "party").traces
    assert sorted(np.ravel(matrix["text"])) == 3 * [""] + 2 * ["4/6"] + 4 * ["50%"]


def test_changes_at_one_time_share_a_badge(chamber_of):
    time = Timeline(chamber_of())
    layout = time.layout()
    time.mark_changes(layout, [(19_000, "A."), (19_000, "B."), (19_100, "C.")])
    assert [badge["text"] for badge in layout["annotations"]] == [" 1, 2 ", " 3 "]
    assert layout["meta"]["footnotes"] == ["1. A.", "2. B.", "3. C."]


@pytest.mark.parametrize("key", ["date", "rollcall"])
def test_rows_are_selected_alike_in_memory_and_on_disk(results, tmp_path, key):
    votes, file = results["votes"], tmp_path / "votes.parquet"
    write_table(votes, file)
    values = results["rollcalls"][key].iloc[[3, 100]].tolist()
    expected = [[r.member, r.vote] for r in votes.itertuples() if getattr(r, key) in values]
    for source in (results, Results({"votes": file}, {})):
        assert source.select("votes", key, values, ["member", "vote"]).values.tolist() == expected
        assert source.select("votes", key, []).empty


def test_the_page_gives_its_settings_and_says_which_terms_it_describes(results, monkeypatch):
    monkeypatch.setattr(rendering, "MAX_MEMBERS", 50)
    results["windows"] = results["windows"].query("chamber == 'Lower'")
    settings = results.about["settings"] | {"start": "2020-01-01"}
    results.about = results.about | {"settings": settings}
    text = words(render_page([results]))
    for phrase in ("four times (<i>r</i>)", "four cuts (<i>k</i>)", "from 2020-01-01"):
        assert phrase in text
    assert "describes the latest 1 of 2 terms" in text


def test_a_page_over_the_limit_sheds_its_bulk_and_says_so(results, monkeypatch):
    monkeypatch.setattr(ballots, "_PART", 40)
    monkeypatch.setattr(rendering, "_FRAME_BYTES", 2500)
    results["windows"] = results["windows"].query("chamber == 'Lower'")
    whole = render_page([results])
    assert "To stay small" not in whole
    limit = len(whole.encode()) - 25_000
    page = render_page([results], max_bytes=limit)
    assert len(page.encode()) <= limit
    assert re.search(r"holds the latest \d+ of 410 roll calls", page)
    assert re.search(r"holds the workings of \d+ of 11 months", page)


def test_caps_within_a_window_leave_the_totals_to_tell(term_of, monkeypatch):
    monkeypatch.setattr(details, "MAX_EDGES", 20)
    monkeypatch.setattr(details, "MAX_CLASSIFICATIONS", 3)
    term = term_of()
    window = term.windows.index[-1]
    detail = unpack(pack_details(term.chamber, [window], window, 0)[window])
    assert len(detail["graph"]["edges"]) <= 20 < detail["graph"]["nEdges"]
    assert len(detail["family"]["labels"]) == 3
    assert detail["family"]["nDistinct"] == term.windows.at[window, "n_distinct"]


@pytest.mark.parametrize("n", [1, 7, 51, 600])
def test_any_number_of_windows_is_spread_evenly(n):
    order = spread_order(n)
    assert sorted(order) == list(range(n))
    for kept in range(1, n + 1):
        assert np.diff([*sorted(order[:kept]), n]).max() <= 4 * n / kept
