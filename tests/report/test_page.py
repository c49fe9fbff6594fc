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
from hemicycle.report.page.details import pack_details, spread_order
from hemicycle.report.page.groups import list_blocs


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


def test_the_method_gives_the_settings_that_were_used(results):
    results.about = results.about | {
        "settings": results.about["settings"] | {"start": "2020-01-01"}
    }
    text = words(render_page([results]))
    for phrase in ("four times (<i>r</i>)", "four cuts (<i>k</i>)", "from 2020-01-01"):
        assert phrase in text


def test_a_page_over_the_limit_sheds_its_bulk_and_says_so(results, monkeypatch):
    monkeypatch.setattr(ballots, "_PART", 40)
    monkeypatch.setattr(rendering, "_FRAME_BYTES", 2500)
    whole = render_page([results])
    assert "To stay small" not in whole
    limit = len(whole.encode()) - 25_000
    page = render_page([results], max_bytes=limit)
    assert len(page.encode()) <= limit
    assert re.search(r"holds the latest \d+ of 410 roll calls", page)
    assert re.search(r"holds the workings of \d+ of 11 months", page)


def test_of_very_many_terms_the_latest_are_described(results, monkeypatch):
    monkeypatch.setattr(rendering, "MAX_MEMBERS", 3 * 50)
    assert "describes the latest 1 of 2 terms" in words(render_page([results]))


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
