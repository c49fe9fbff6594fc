"""Drawing windows from a term: how long they are, who enters each, and which can bear a value."""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.periods import Days, cut_periods
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.spans import parse_span
from hemicycle.analysis.vectors import Selection, Term, was_cast
from hemicycle.analysis.window.divisive import are_divisive
from hemicycle.analysis.window_settings import AUTO, WindowSettings
from hemicycle.ballots import NOT_IN_OFFICE, VOTES
from hemicycle.clustering.distances import check_size
from hemicycle.errors import HemicycleError

MARGIN = 1.5
"""The median window should have this many times the divisive roll calls that a value needs."""
THIN = "under half of the sitting members"

_LENGTHS = ("1 month", "3 months", "6 months", "1 year", "term")
_UNDATED_LENGTHS = ("25 rollcalls", "50 rollcalls", "100 rollcalls", "200 rollcalls", "term")
_NO_DAYS = np.array([], "datetime64[D]")


def days_of(rollcalls: pd.DataFrame) -> Days:
    return pd.to_datetime(rollcalls["date"]).to_numpy("datetime64[D]")


def settle_length(rollcalls: pd.DataFrame, settings: Analysis) -> WindowSettings:
    """A chamber's window settings, with the shortest length that suits it if none was chosen.

    Only its first year is looked at, so that what is added after that moves no window.
    """
    window, days = settings.window, days_of(rollcalls)
    dated = not np.isnat(days[0])
    if window.length != AUTO or window.step:
        if not dated and window.spans[0].unit in ("days", "months"):
            raise HemicycleError(
                "The roll calls have no dates, so windows cannot be measured in time. "
                'Set window.length to a number of them, such as "50 rollcalls".'
            )
        return window if window.length != AUTO else window.model_copy(update={"length": "1 month"})
    early = days < days[0] + 365 if dated else np.arange(len(days)) < 400
    needed, counts = settings.standardised, rollcalls[list(VOTES)].to_numpy()[early]
    divisive = are_divisive(counts, needed.min_dissent, settings.absence_is_position)

    def typical(length: str) -> float:
        periods = cut_periods(days[early], span := parse_span(length), span, _NO_DAYS)
        return min(
            np.median([divisive[p.rollcalls].sum() for p in periods]), MARGIN * needed.n_rollcalls
        )

    return window.model_copy(
        update={"length": max(_LENGTHS if dated else _UNDATED_LENGTHS, key=typical)}
    )


def draw_windows(
    term: Term, other_terms: Days, n_seats: int, settings: WindowSettings, left_out: Counter[str]
) -> Iterator[dict[str, Any]]:
    """A row for each window, with places in the term. Usable ones join `term.windows`."""
    yes, no = term.rollcalls["yes"], term.rollcalls["no"]
    kept = np.flatnonzero(np.minimum(yes, no) / np.maximum(yes + no, 1) >= settings.min_minority)
    left_out["lopsided"] += len(yes) - len(kept)
    if not len(kept):
        return
    days, sessions = days_of(term.rollcalls)[kept], term.rollcalls["term"].to_numpy(object)[kept]
    listed = term.ballots != NOT_IN_OFFICE
    arrives, leaves = listed.argmax(axis=1), len(yes) - listed[:, ::-1].argmax(axis=1)
    covered, last_disjoint = np.zeros(len(kept), bool), -1
    for period in cut_periods(days, *settings.spans, other_terms, None if term.name else sessions):
        window_id = "/".join(filter(None, (term.chamber, term.name, period.label))) or "all"
        columns, covered[period.rollcalls] = kept[period.rollcalls], True
        present = listed[:, columns].any(axis=1)
        rows = np.flatnonzero(present & _enters(term.ballots[:, columns], settings))
        check_size(len(rows))
        middle = columns[len(columns) // 2]
        n_sitting = int(((arrives <= middle) & (middle < leaves)).sum())
        reason = _why_unusable(len(rows), n_sitting, len(columns), settings)
        disjoint = reason is None and columns[0] > last_disjoint
        last_disjoint = columns[-1] if disjoint else last_disjoint
        if reason is None:
            term.windows[window_id] = Selection(rows, columns, n_seats)
        yield {
            "window_id": window_id,
            "chamber": term.chamber,
            "term": term.name,
            "window_start": period.start,
            "window_end": period.end,
            "first_rollcall": columns[0],
            "last_rollcall": columns[-1],
            "length": settings.length,
            "disjoint": disjoint,
            "batch": _batch(period.start, settings),
            "n_members": len(rows),
            "n_members_left_out": np.count_nonzero(present) - len(rows),
            "n_rollcalls": len(columns),
            "reason": reason,
        }
    left_out["between windows"] += int((~covered).sum())


def _enters(ballots: NDArray[np.int8], settings: WindowSettings) -> NDArray[np.bool_]:
    """Where most members miss most votes, half of the median member's turnout is enough."""
    in_office = (ballots != NOT_IN_OFFICE).mean(axis=1) >= settings.min_in_office
    turnout = was_cast(ballots).mean(axis=1)
    voters = turnout[in_office & (turnout > 0)]
    return in_office & (
        turnout >= min(settings.min_voting, np.median(voters) / 2 if len(voters) else 1)
    )


def _why_unusable(
    n_members: int, n_sitting: int, n_rollcalls: int, settings: WindowSettings
) -> str | None:
    if n_rollcalls < settings.min_rollcalls:
        return f"fewer than {settings.min_rollcalls} roll calls"
    if n_members < 2:
        return "fewer than 2 members who voted often enough"
    return THIN if 2 * n_members < n_sitting else None


def _batch(start: date | None, settings: WindowSettings) -> str:
    """The year or decade that a window is computed with, which later data does not change."""
    step = settings.spans[1]
    # Windows of half a year or more are too few in a year to be worth a job.
    rare = step.unit == "term" or step.size >= {"days": 180, "months": 6}.get(step.unit, np.inf)
    return "undated" if start is None else f"{start.year // 10}0s" if rare else str(start.year)
