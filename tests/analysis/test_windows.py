from datetime import date, timedelta

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from hemicycle.analysis.batches import WindowLedger
from hemicycle.analysis.settings import WindowSettings
from hemicycle.analysis.spans import parse_span
from hemicycle.analysis.windows import plan_windows
from hemicycle.errors import HemicycleError

WORDS = {"y": "yes", "n": "no", "a": "abstain", "-": "absent"}


def held(days, term="", chamber=""):
    days = [date.fromisoformat(day) if isinstance(day, str) else day for day in days]
    ids = [str(number) for number in range(len(days))]
    return pd.DataFrame({"rollcall": ids, "date": days, "term": term, "chamber": chamber})


def plan(rollcalls, **settings):
    return [
        (period.window_id, str(period.window_start), str(period.window_end), period.rollcalls)
        for period in plan_windows(rollcalls, WindowSettings(**settings))
    ]


def analyse(ballots, parties=None, **settings):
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
    rollcalls = held(["2020-01-15"] * len(counts)).join(counts.fillna(0), on="rollcall")
    ledger = WindowLedger(rollcalls, WindowSettings(**settings))
    windows = [
        window for batch in ledger.batches for window in ledger.draw(batch, lambda *_: votes)
    ]
    return windows, ledger


def test_the_default_is_the_calendar_month():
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


@given(offsets, lengths, st.integers(0, 900))
def test_every_roll_call_is_in_one_window_of_its_own_term(offsets, length, election):
    days = [date(2019, 11, 20) + timedelta(offset) for offset in offsets]
    rollcalls = held(days, term=["old" if offset < election else "new" for offset in offsets])
    periods = plan_windows(rollcalls, WindowSettings(length=length))
    assert len({period.window_id for period in periods}) == len(periods)
    assert [id_ for period in periods for id_ in period.rollcalls] == list(rollcalls["rollcall"])
    for period in periods:
        inside = rollcalls[rollcalls["rollcall"].isin(period.rollcalls)]
        assert set(inside["term"]) == {period.term}
        assert inside["date"].between(period.window_start, period.window_end).all()


@given(offsets, lengths)
def test_a_later_roll_call_changes_no_window_but_the_last(offsets, length):
    rollcalls = held([date(2019, 11, 20) + timedelta(offset) for offset in offsets])
    settings = WindowSettings(length=length)
    before = plan_windows(rollcalls[:-1], settings)[:-1]
    assert plan_windows(rollcalls, settings)[: len(before)] == before


@pytest.mark.parametrize("text", ["3 months", "3months", " 3 Months", "3-month", "quarter"])
def test_lengths_as_people_write_them(text):
    assert parse_span(text) == (3, "months")


@pytest.mark.parametrize("text", ["3", "0 days", "-1 month", "1.5 years", "3m", "9999 years"])
def test_what_is_no_length_is_refused(text):
    with pytest.raises(ValueError, match=text):
        parse_span(text)


def test_members_enter_by_time_in_office_and_by_voting():
    (window,), ledger = analyse(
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
    assert ledger.table()[["n_members", "n_members_left_out"]].to_numpy().tolist() == [[3, 2]]


def test_empty_roll_calls_go_and_lopsided_ones_stay_unless_asked():
    ballots = {"a": "y-y", "b": "y-n", "c": "y-n"}
    (window,), ledger = analyse(ballots, min_rollcalls=1)
    assert window.rollcalls.tolist() == ["0", "2"]
    assert ledger.exclusions()["count"].tolist() == [1]
    (window,), ledger = analyse(ballots, min_rollcalls=1, min_minority=0.025)
    assert window.rollcalls.tolist() == ["2"]
    assert ledger.exclusions()["count"].tolist() == [1, 1]


def test_a_switcher_has_the_party_of_their_last_ballot():
    (window,), _ = analyse({"a": "yy ", "b": "nnn"}, {"a": "RD ", "b": "RRR"}, min_rollcalls=1)
    assert dict(zip(window.members, window.parties, strict=True)) == {"a": "D", "b": "R"}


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
        analyse(ballots)[1].table()


@given(st.lists(st.text("yna- ", min_size=3, max_size=3), max_size=9))
def test_members_are_ordered_by_their_votes_before_their_ids(texts):
    ballots = {f"m{number}": text for number, text in enumerate([*texts, "yyy", "nnn"])}
    (window,), _ = analyse(ballots, min_rollcalls=1)
    keys = list(zip(window.vectors.tolist(), window.ballots.tolist(), window.members, strict=True))
    assert keys == sorted(keys)
