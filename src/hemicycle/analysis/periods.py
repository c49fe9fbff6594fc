"""Cutting a term's roll calls into the periods that windows cover."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple

import numpy as np
from dateutil.relativedelta import relativedelta
from numpy.typing import NDArray

from hemicycle.analysis.spans import Span

Days = NDArray[np.datetime64]
"""In order. All are NaT if the roll calls have no dates."""

_DAY = timedelta(days=1)


class Period(NamedTuple):
    """A window before its ballots are looked at. Both dates are inclusive."""

    label: str
    start: date | None
    end: date | None
    rollcalls: slice | NDArray[np.intp]


def cut_periods(
    days: Days, length: Span, step: Span, other_terms: Days, sessions: NDArray | None = None
) -> Iterator[Period]:
    """Every period that holds one of a term's roll calls. None reaches into another term.

    Where terms were pooled, `sessions` has each roll call's own, and that is what `term` means.
    """
    if length.unit == "term":
        names = np.full(len(days), "") if sessions is None else sessions
        for name in dict.fromkeys(names):
            rows = np.flatnonzero(names == name)
            yield Period(name, days[rows[0]].item(), days[rows[-1]].item(), rows)
        return
    if length.unit == "rollcalls":
        yield from _by_count(days, length, step)
        return
    first_day, last_day = days[0].item(), days[-1].item()
    for label, start, end, rollcalls in _by_calendar(days, length, step):
        if _any_between(other_terms, start, first_day):
            start = max(start, first_day)
        if _any_between(other_terms, last_day, end):
            end = min(end, last_day)
        yield Period(label, start, end, rollcalls)


def _by_count(days: Days, length: Span, step: Span) -> Iterator[Period]:
    """Windows of so many roll calls from the term's first; the last may be short."""
    for first in range(0, len(days), step.size):
        stop = min(first + length.size, len(days))
        label = f"no.{first + 1}"
        yield Period(label, days[first].item(), days[stop - 1].item(), slice(first, stop))
        if stop == len(days):
            return


def _by_calendar(days: Days, length: Span, step: Span) -> Iterator[tuple[str, date, date, slice]]:
    """Windows that start on multiples of the step, until one reaches the term's last day."""
    start = _round_down(days[0].item(), step)
    while start <= days[-1].item():
        end = start + _duration(length) - _DAY
        first, stop = _rows_between(days, start, end)
        if stop > first:
            n_characters = 10 if step.unit == "days" else 7 if step.size % 12 else 4
            yield start.isoformat()[:n_characters], start, end, slice(first, stop)
        if stop == len(days):
            return
        start += _duration(step)


def _duration(span: Span) -> relativedelta:
    return relativedelta(**{span.unit: span.size})


def _round_down(day: date, step: Span) -> date:
    if step.unit == "days":  # Day 1 of the calendar was a Monday, so weeks start on Mondays.
        return day - _DAY * ((day.toordinal() - 1) % step.size)
    return day.replace(day=1) - relativedelta(months=(12 * day.year + day.month - 1) % step.size)


def _rows_between(days: Days, start: date, end: date) -> list[int]:
    return np.searchsorted(days, np.array([start, end + _DAY], "datetime64[D]")).tolist()


def _any_between(days: Days, start: date, end: date) -> bool:
    first, stop = _rows_between(days, start, end)
    return stop > first
