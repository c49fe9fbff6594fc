"""Dates are read in one way or refused."""

from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.dates import parse_dates


def dated(*dates):
    rows = (f'"{day}",{number},Al,yes\n' for number, day in enumerate(dates, 1))
    return "date,rollcall,member,vote\n" + "".join(rows)


def days(result):
    return list(map(str, result.rollcalls["date"]))


@given(
    st.dates(date(1950, 1, 1), date(2020, 1, 1)),
    st.lists(st.integers(0, 1500), min_size=1, max_size=6),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d.%m.%y", "%m/%d/%y", "%Y%m%d", "%a, %d %B %y"]),
)
def test_dates_are_read_rightly_or_refused(first, offsets, style):
    truth = {f"{day:{style}}": day for day in (first + timedelta(n) for n in offsets)}
    try:
        outcome = parse_dates(truth, None, str)
    except HemicycleError as error:
        outcome = str(error)
    assert outcome == truth or f'"{style}"' in outcome


def test_a_short_year_may_come_first(read):
    text = dated("23/05/14", "23/05/15", "23/05/19")
    with pytest.raises(HemicycleError, match=r'2014-05-23 or 2023-05-14.*"%y/%m/%d"'):
        read(text)
    assert days(read(text, date_format="%y/%m/%d"))[0] == "2023-05-14"
    assert days(read(dated("14/05/23", "19/05/23"))) == ["2023-05-14", "2023-05-19"]
    assert days(read(dated("99/05/14", "3 Sept 1999"))) == ["1999-05-14", "1999-09-03"]


@pytest.mark.parametrize("settings", [{}, {"date_format": "%d/%m/%Y"}])
def test_dates_that_a_spreadsheet_half_converted_are_refused(read, settings):
    with pytest.raises(HemicycleError, match=r"row 2: the day and month of 2022-07-03 may be"):
        read(dated("2022-07-03 00:00:00", "21/03/2022"), **settings)
    assert len(days(read(dated("2022-03-07", "2022-03-14", "21/03/2022"), **settings))) == 3


def test_the_future_is_refused_unless_left_out(read):
    today = date.today()
    text = dated(today, today + timedelta(30))
    with pytest.raises(HemicycleError, match=r"row 3: the date .* is in the future"):
        read(text)
    assert days(read(text, end=today)) == [str(today)]


def test_drop_undated_covers_dates_that_cannot_be_read(read):
    result = read(dated("2022-03-07", "", "2022-02-30", "n/a"), drop_undated=True)
    assert (days(result), result.quality["Roll calls left out"]) == (["2022-03-07"], 3)


@pytest.mark.parametrize("settings", [{}, {"drop_undated": True}])
def test_data_does_not_become_undated_by_accident(read, settings):
    with pytest.raises(HemicycleError, match=r"`columns: \{date: \[\]\}`"):
        read(dated("", ""), **settings)


def weekly(n):
    return [date(2022, 1, 3) + timedelta(weeks=week) for week in range(n)]


@pytest.mark.parametrize(("at", "shift"), [(7, -30), (3, 365), (11, -365), (0, 40)])
def test_a_date_far_from_its_neighbours_is_noted(read, at, shift):
    dates = weekly(12)
    dates[at] += timedelta(shift)
    (detail,) = read(dated(*dates)).important.values()
    assert detail.endswith(f"after them: no. {at + 1} of {dates[at]}.")


def test_numbers_that_do_not_follow_time_are_no_evidence(read):
    dates = weekly(24)
    for order in (dates, dates[::-1], dates[::2] + dates[1::2]):
        assert not read(dated(*order)).important
