"""How notes point to roll calls: readers know them by date, and the files by id."""

import pandas as pd


def cite_each(rollcalls: pd.DataFrame) -> list[str]:
    """Each one as "no. 12 of 2024-01-15"."""
    pairs = zip(rollcalls["rollcall"], rollcalls["date"], strict=True)
    return [f"no. {number} of {day}" if day else f"no. {number}" for number, day in pairs]


def cite(rollcalls: pd.DataFrame) -> list[str]:
    """Roll calls that are in order of time, by the first and last if they are more than two."""
    if len(rollcalls) <= 2:
        return cite_each(rollcalls)
    return ["between {} and {}".format(*cite_each(rollcalls.iloc[[0, -1]]))]
