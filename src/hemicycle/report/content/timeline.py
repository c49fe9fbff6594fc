"""The time axis: days since 1970, as in matplotlib, or roll calls if there are no dates."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.report.content.dates import Dates

LONG_PAUSE = 365
"""Days without a roll call that no recess explains. Lines stop there, and the report says so."""

_NOUNS = {
    "week": (7, 7),
    "month": (28, 31),
    "quarter": (89, 92),
    "half-year": (181, 184),
    "year": (365, 366),
}


def in_days(dates: Iterable[Any]) -> NDArray[np.float64]:
    """NaN where there is no date."""
    since = pd.to_datetime(pd.Series(list(dates), dtype=object)) - pd.Timestamp(0)
    return (since / pd.Timedelta(days=1)).to_numpy(float)


def lay_out_windows(windows: pd.DataFrame, is_dated: bool, dates: Dates) -> pd.DataFrame:
    """Add a `label`, `start`, `stop` and middle `time`, and the `stretch` that a line may join."""
    if is_dated:
        start, stop = in_days(windows["window_start"]), in_days(windows["window_end"]) + 1
        labels = list(map(dates.name_period, windows["window_start"], windows["window_end"]))
    else:
        first, last = windows["first_rollcall"], windows["last_rollcall"]
        start, stop = first.to_numpy(float) - 0.5, last.to_numpy(float) + 0.5
        labels = [f"roll calls {a:,}–{b:,}" for a, b in zip(first, last, strict=True)]
    windows = windows.assign(label=pd.Series(labels, windows.index, "str"), start=start, stop=stop)
    repeat = windows.groupby("label")["label"]
    marks = " (" + (repeat.cumcount() + 1).astype("str") + ")"
    # Windows of so many roll calls can share their days, and must not share a place.
    middle = (windows["start"] + windows["stop"]) / 2
    same = middle.groupby(middle)
    held = windows[windows["n_rollcalls"] > 0]
    paused = is_dated & (held["start"] - held["stop"].shift() >= LONG_PAUSE)
    return windows.assign(
        label=windows["label"] + marks.where(repeat.transform("size") > 1, ""),
        time=middle + ((same.cumcount() + 0.5) / same.transform("size") - 0.5) / 2,
        stretch=(paused | (held["series"] != held["series"].shift())).cumsum(),
    )


def window_noun(calendar: pd.DataFrame) -> str:
    """Sliding windows overlap, so they cannot be counted as months."""
    if (calendar["start"] < calendar["stop"].shift()).any():
        return "window"
    days = calendar["stop"] - calendar["start"]
    # The start or end of a term may cut a window short.
    fits = (n for n, (a, b) in _NOUNS.items() if days.max() <= b and (days >= a).mean() > 0.5)
    return next(fits, "window")
