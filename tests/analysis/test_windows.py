from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hemicycle.analysis.building import build_vectors
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.spans import parse_span
from hemicycle.errors import HemicycleError

WORDS = {"y": "yes", "n": "no", "a": "abstain", "-": "absent"}


def held(days, term="", chamber="", **attributes):
    days = [date.fromisoformat(day) if isinstance(day, str) else day for day in days]
    ids = [str(number) for number in range(len(days))]
    columns = {"rollcall": ids, "date": days, "chamber": chamber, "term": term, "title": ""}
    return pd.DataFrame(columns | attributes)


def build(ballots, rollcalls=None, parties=None, members=None, **settings):
    """Each member's ballots are a text with a letter for each roll call, or a space for none."""
    parties = parties or {}
    votes = pd.DataFrame(
        [
            (str(rollcall), member, parties.get(member, "P" * len(text))[rollcall], WORDS[letter])
            for member, text in ballots.items()
            for rollcall, letter in enumerate(text)
            if letter != " "
        ],
        columns=["rollcall", "member", "party", "vote"],
    )
    counts = pd.crosstab(votes["rollcall"], votes["vote"]).reindex(columns=WORDS.values())
    rollcalls = held(["2020-01-15"] * len(counts)) if rollcalls is None else rollcalls
    rollcalls = rollcalls.join(counts.fillna(0).astype(int), on="rollcall")
    members = pd.DataFrame({"member": list(ballots), "name": list(ballots)} | (members or {}))
    return build_vectors(votes, rollcalls, members, Analysis(**settings))


def analyse(ballots, parties=None, **window):
    vectors = build(ballots, parties=parties, window=window)
    return list(vectors.usable_windows()), vectors


def divided(rollcalls, **settings):
    return build({"a": "y" * len(rollcalls), "b": "n" * len(rollcalls)}, rollcalls, **settings)


def plan(rollcalls, length="1 month", pool_terms=False, **window):
    window |= {"length": length, "min_rollcalls": 1}
    vectors = divided(rollcalls, window=window, pool_terms=pool_terms)
    rows = zip(vectors.windows.itertuples(), vectors.usable_windows(), strict=True)
    return [
        (row.window_id, str(row.window_start), str(row.window_end), list(window.rollcalls))
        for row, window in rows
    ]


def test_months_are_those_of_the_calendar():
    assert plan(held(["2020-01-31", "2020-02-01", "2020-02-29", "2020-05-05"])) == [
        ("2020-01", "2020-01-01", "2020-01-31", ["0"]),
        ("2020-02", "2020-02-01", "2020-02-29", ["1", "2"]),
        ("2020-05", "2020-05-01", "2020-05-31", ["3"]),
    ]


def test_a_month_that_two_terms_share_is_cut_between_them():
    rollcalls = held(["2021-01-01", "2021-01-02", "2021-01-03"], term=["116", "116", "117"])
    assert plan(rollcalls) == [
        ("116/2021-01", "2021-01-01", "2021-01-02", ["0", "1"]),
        ("117/2021-01", "2021-01-03", "2021-01-31", ["2"]),
    ]


def test_chambers_have_windows_of_their_own():
    rollcalls = held(["2021-01-05"] * 3, chamber=["Senate", "House", "Senate"])
    assert plan(rollcalls, length="term") == [
        ("House", "2021-01-05", "2021-01-05", ["1"]),
        ("Senate", "2021-01-05", "2021-01-05", ["0", "2"]),
    ]


def test_windows_slide_in_time():
    rollcalls = held(["2020-01-10", "2020-02-10", "2020-03-10", "2020-04-10"])
    assert plan(rollcalls, length="3 months", step="1 month") == [
        ("2020-01", "2020-01-01", "2020-03-31", ["0", "1", "2"]),
        ("2020-02", "2020-02-01", "2020-04-30", ["1", "2", "3"]),
    ]
    assert plan(rollcalls, length="1 year") == [("2020", "2020-01-01", "2020-12-31", list("0123"))]
    assert plan(rollcalls, length="week")[0] == ("2020-01-06", "2020-01-06", "2020-01-12", ["0"])


def test_windows_slide_in_roll_calls():
    rollcalls = held([f"2020-01-0{day}" for day in range(1, 7)])
    assert plan(rollcalls, length="3 rollcalls", step="2 roll calls") == [
        ("no.1", "2020-01-01", "2020-01-03", ["0", "1", "2"]),
        ("no.3", "2020-01-03", "2020-01-05", ["2", "3", "4"]),
        ("no.5", "2020-01-05", "2020-01-06", ["4", "5"]),
    ]


lengths = st.sampled_from(["10 days", "1 month", "5 months", "2 years", "7 rollcalls", "term"])
offsets = st.lists(st.integers(0, 900), min_size=2, max_size=40).map(sorted)


lengths = st.sampled_from(["10 days", "1 month", "5 months", "2 years", "7 rollcalls", "term"])
offsets = st.lists(st.integers(0, 900), min_size=2, max_size=40).map(sorted)


@given(offsets, lengths, st.integers(0, 900))
def test_every_roll_call_is_in_one_window_of_its_own_term(offsets, length, election):
    days = [date(2019, 11, 20) + timedelta(offset) for offset in offsets]
    rollcalls = held(days, term=["old" if offset < election else "new" for offset in offsets])
    windows = plan(rollcalls, length)
    assert len({window[0] for window in windows}) == len(windows)
    assert [id_ for window in windows for id_ in window[3]] == list(rollcalls["rollcall"])
    for window_id, start, end, ids in windows:
        inside = rollcalls[rollcalls["rollcall"].isin(ids)]
        assert set(inside["term"]) == {window_id.partition("/")[0]}
        assert inside["date"].astype(str).between(start, end).all()


@given(offsets, lengths)
def test_a_later_roll_call_changes_no_window_but_the_last(offsets, length):
    rollcalls = held([date(2019, 11, 20) + timedelta(offset) for offset in offsets])
    before = plan(rollcalls[:-1], length)[:-1]
    assert plan(rollcalls, length)[: len(before)] == before


def monthly(*counts):
    firsts = [date(2020 + month // 12, month % 12 + 1, 1) for month in range(len(counts))]
    return held(np.repeat(firsts, counts))


@pytest.mark.parametrize(
    ("a_month", "length"), [(15, "1 month"), (6, "3 months"), (3, "6 months"), (2, "1 year")]
)
def test_a_chamber_that_votes_seldom_gets_longer_windows_whatever_comes_later(a_month, length):
    for later in (0, 40):
        windows = divided(monthly(*[a_month] * 12, *[later] * 14)).windows
        assert set(windows["length"]) == {length}
        assert windows["reason"].isna().all()


def test_undated_roll_calls_are_counted_and_get_no_date():
    rollcalls = held([None] * 60)
    windows = divided(rollcalls).windows
    assert windows[["first_rollcall", "last_rollcall"]].values.tolist() == [
        [1, 25],
        [26, 50],
        [51, 60],
    ]
    assert windows[["window_start", "window_end"]].isna().all(axis=None)
    for setting in ("length", "step"):
        with pytest.raises(HemicycleError, match="no dates"):
            divided(rollcalls, window={setting: "1 month"})


def test_pooled_sessions_are_the_windows_of_one_term():
    rollcalls = held(["2020-01-01", "2020-09-01", "2020-10-01"], term=["74", "75", "74"])
    assert plan(rollcalls, "term", pool_terms=True) == [
        ("74", "2020-01-01", "2020-10-01", ["0", "2"]),
        ("75", "2020-09-01", "2020-09-01", ["1"]),
    ]


def test_only_windows_side_by_side_are_disjoint():
    windows = divided(monthly(*[5] * 8), window={"length": "3 months", "step": "1 month"}).windows
    assert windows["disjoint"].tolist() == [True, False, False, True, False, False]


def test_a_members_party_is_their_commonest_and_on_a_tie_the_later():
    ballots, parties = {"a": "yyy ", "b": "nnnn", "c": "nnnn"}, {"a": "RRD ", "b": "RRDD"}
    (window,), _ = analyse(ballots, parties, min_rollcalls=1)
    assert dict(zip(window.members, window.parties, strict=True)) == {"a": "R", "b": "D", "c": "P"}


def test_where_everyone_votes_seldom_the_chamber_still_enters():
    ballots = {str(n): ("-" * n + "y" + "-" * 9)[:10] for n in range(10)} | {"away": "-" * 10}
    (window,), _ = analyse(ballots)
    assert sorted(window.members) == list("0123456789")


def test_a_committee_is_not_reported_as_the_chamber():
    floor = dict.fromkeys("cdefg", "y" * 10 + " " * 10 + "y" * 10)
    vectors = build(
        {"a": "y" * 30, "b": "n" * 30} | floor, monthly(10, 10, 10), window={"length": "month"}
    )
    assert [window.window_id for window in vectors.usable_windows()] == ["2020-01", "2020-03"]
    (note,) = vectors.exclusions.query("important").itertuples()
    assert (note.count, "min_ballots" in note.detail) == (1, True)


def test_an_attribute_takes_the_place_of_party():
    ballots, members = dict.fromkeys("abc", "yn" * 5), {"country": ["FR", "DE", None]}
    (window,) = build(ballots, members=members, group_by="country").usable_windows()
    assert dict(zip(window.members, window.parties, strict=True)) == {
        "a": "FR",
        "b": "DE",
        "c": None,
    }
    with pytest.raises(HemicycleError, match="There is country"):
        build(ballots, members=members, group_by=["party", "state"])


def test_each_topic_is_analysed_beside_the_whole():
    vectors = divided(
        held(["2020-01-15"] * 24, topic=["tax", "war"] * 11 + [None] * 2), split_by="topic"
    )
    assert {term.chamber: len(term.rollcalls) for term in vectors.terms} == {
        "": 24,
        "topic: tax": 11,
        "topic: war": 11,
    }
    assert vectors.terms[2].rollcalls["rollcall"].tolist() == list(map(str, range(1, 22, 2)))


@pytest.mark.parametrize("text", ["3 months", "3months", " 3 Months", "3-month", "quarter"])
def test_lengths_as_people_write_them(text):
    assert parse_span(text) == (3, "months")


@pytest.mark.parametrize("text", ["3", "0 days", "-1 month", "1.5 years", "3m", "9999 years"])
def test_what_is_no_length_is_refused(text):
    with pytest.raises(ValueError, match=text):
        parse_span(text)


def test_members_enter_by_time_in_office_and_by_voting():
    (window,), vectors = analyse(
        {
            "always": "ynynynynya",
            "half": "yyyyy     ",
            "under half": "yyyy      ",
            "a fifth": "an--------",
            "a tenth": "y---------",
        }
    )
    assert set(window.members) == {"always", "half", "a fifth"}
    assert window.vectors[window.members == "always"].tolist() == [[1, -1] * 4 + [1, 0]]
    assert vectors.windows[["n_members", "n_members_left_out"]].to_numpy().tolist() == [[3, 2]]


def test_empty_roll_calls_go_and_lopsided_ones_stay_unless_asked():
    ballots = {"a": "y-y", "b": "y-n", "c": "y-n"}
    (window,), vectors = analyse(ballots, min_rollcalls=1)
    assert window.rollcalls.tolist() == ["0", "2"]
    assert vectors.exclusions["count"].tolist() == [1]
    (window,), vectors = analyse(ballots, min_rollcalls=1, min_minority=0.025)
    assert window.rollcalls.tolist() == ["2"]
    assert vectors.exclusions["count"].tolist() == [1, 1]


def test_renaming_members_changes_no_matrix():
    rng = np.random.default_rng(0)
    texts = ["".join(rng.choice(list("yna-"), 3)) + "y" for _ in range(40)]
    first, second = (
        analyse(dict(zip(map(str, rng.permutation(40)), texts, strict=True)), min_rollcalls=1)[0][0]
        for _ in range(2)
    )
    assert np.array_equal(first.ballots, second.ballots)


@pytest.mark.parametrize(
    ("ballots", "remedy"),
    [
        ({"a": "yn", "b": "ny"}, "window.min_rollcalls=2"),
        ({"a": "y" * 10}, "only one member"),
        ({"a": "y" * 10, "b": "-" * 10}, "window.min_voting"),
        ({"a": "--", "b": "--"}, "nobody voted"),
    ],
)
def test_with_no_usable_window_the_error_names_what_would_help(ballots, remedy):
    with pytest.raises(HemicycleError, match=remedy):
        analyse(ballots)


@given(st.lists(st.text("yna- ", min_size=3, max_size=3), max_size=9))
def test_members_are_ordered_by_their_votes_before_their_ids(texts):
    ballots = {f"m{number}": text for number, text in enumerate([*texts, "yyy", "nnn"])}
    (window,), _ = analyse(ballots, min_rollcalls=1)
    keys = list(zip(window.vectors.tolist(), window.ballots.tolist(), window.members, strict=True))
    assert keys == sorted(keys)
