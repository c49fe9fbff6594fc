"""Dates that contradict the numbering of roll calls."""

from bisect import bisect_right

import numpy as np
import pandas as pd
import pyarrow as pa

from hemicycle.sources.checks.citing import cite_each
from hemicycle.sources.quality import Quality

_WEEK = 7
_FEWEST_DAYS = 4
_CONSECUTIVE = 0.8
_SLIPS = 0.03


def note_misdated(rollcalls: pd.DataFrame, quality: Quality) -> None:
    """Note sittings dated over a week away from where their roll calls' numbers put them.

    Only numbers that count the roll calls one by one are evidence, and only if few sittings are
    out of their order: many publishers number roll calls as they enter them.
    """
    if rollcalls["day"].nunique() < _FEWEST_DAYS:
        return
    ids = rollcalls["rollcall"].astype(pd.ArrowDtype(pa.string()))  # whose patterns run far faster
    numbered = ids.str.extract(r"^(?P<series>.*?)(?P<number>[0-9]{1,15})$").dropna()
    table = numbered.astype({"number": "int64"}).join(rollcalls)
    table = table.sort_values("number")
    number, day = table[["number", "day"]].to_numpy().T
    is_misdated, n_sittings, n_astray = np.zeros(len(table), bool), 0, 0
    for rows in table.groupby(["chamber_term", "series"]).indices.values():
        if len(set(day[rows])) < _FEWEST_DAYS or (np.diff(number[rows]) == 1).mean() < _CONSECUTIVE:
            continue
        begins = np.diff(day[rows], prepend=0) != 0
        days = day[rows][begins]
        in_order = _longest_in_order(days)
        trusted = np.where(in_order, days, np.nan)
        before, after = np.fmax.accumulate(trusted), np.fmin.accumulate(trusted[::-1])[::-1]
        far = (days < before - _WEEK) | (days > after + _WEEK)
        is_misdated[rows] = far[begins.cumsum() - 1]
        n_sittings, n_astray = n_sittings + len(days), n_astray + int((~in_order).sum())
    misdated = cite_each(table[is_misdated])
    if n_astray <= min(max(2, _SLIPS * n_sittings), n_sittings / 4):
        detail = "Kept, though dated over a week away from those numbered before and after them"
        quality.note(
            "Roll calls dated out of order", len(misdated), detail, misdated, important=True
        )


def _longest_in_order(days: np.ndarray) -> np.ndarray:
    """Which days form a longest subsequence that never goes back in time."""
    ends: list[int] = []  # The earliest day on which a subsequence of each length can end.
    lengths = []
    for day in days.tolist():
        at = bisect_right(ends, day)
        ends[at : at + 1] = [day]
        lengths.append(at + 1)
    chosen, wanted = np.zeros(len(days), bool), len(ends)
    for at in reversed(range(len(days))):
        if lengths[at] == wanted:
            chosen[at], wanted = True, wanted - 1
    return chosen
