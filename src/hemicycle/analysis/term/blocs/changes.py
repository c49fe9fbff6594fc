"""Lasting changes in complexity and in the blocs."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

MIN_GROUP = 3
MIN_GROUP_SHARE = 0.025
"""Fewer members than both of these do not change the structure of a chamber."""


class _Change(NamedTuple):
    window_id: str
    kind: str
    before: str
    after: str
    strength: float
    """The size of the step in complexity, or the share of the chamber that changed bloc."""
    description: str


def find_changes(
    windows: pd.DataFrame, complexity_changes: pd.DataFrame, shifts: pd.DataFrame, min_stay: int
) -> pd.DataFrame:
    """Each change, at the first window after it. `windows` are in order and do not overlap."""
    changes = [*_bloc_changes(shifts, min_stay), *complexity_changes[list(_Change._fields)].values]
    types = dict.fromkeys(_Change._fields, "str") | {"strength": "float64"}
    table = pd.DataFrame(changes, columns=_Change._fields).astype(types)
    return windows[["chamber", "term", "window_id", "window_start"]].merge(table)


def _bloc_changes(shifts: pd.DataFrame, min_stay: int) -> Iterator[_Change]:
    """Groups of members who pass between the same two blocs at about the same time."""
    shifts = shifts[shifts["n_along"] >= MIN_GROUP - 1]
    route = ["from_bloc", "to_bloc"]
    pause = shifts.groupby(route)["position"].diff() >= min_stay
    wave = pause.groupby([shifts[column] for column in route]).cumsum()
    for _, group in shifts.groupby([*route, wave]):
        typical = group[["n_left", "n_joined", "n_along", "n_chamber"]].median()
        enough = max(MIN_GROUP, MIN_GROUP_SHARE * typical["n_chamber"])
        left, joined = typical["n_left"] >= enough, typical["n_joined"] >= enough
        # If most who went along have no clear spells, two close blocs merely come and go.
        if len(group) >= max(enough, typical["n_along"] / 2) and (left or joined):
            middle = group.iloc[(len(group) - 1) // 2]
            names = middle["from_name"], middle["to_name"]
            sentence = _describe(len(group), *names, left, joined)
            share = min(len(group) / typical["n_chamber"], 1)
            yield _Change(middle["window_id"], "blocs", *names, share, sentence)


def _describe(n_members: int, old: str, new: str, left: bool, joined: bool) -> str:
    if left and joined:
        return f"{n_members} members went over from the bloc “{old}” to “{new}”."
    if left:
        return f"{n_members} members split off from the bloc “{old}”, as “{new}”."
    return f"{n_members} members of the bloc “{old}” merged into “{new}”."
