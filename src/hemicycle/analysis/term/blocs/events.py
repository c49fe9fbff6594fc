"""A term's movers, splits, mergers and crossings, each with its day."""

from collections import defaultdict
from datetime import timedelta
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.term.blocs.naming import MAX_LISTED, list_names
from hemicycle.analysis.term.blocs.portraits import typed
from hemicycle.analysis.term.blocs.seating import Seating
from hemicycle.clustering.blocs.history import Move
from hemicycle.clustering.blocs.tallies import NONE
from hemicycle.clustering.blocs.thresholds import LASTING, MIN_CROWD, MIN_DAYS

_MOVE = {"member": "str", "n_windows": "int64", "party_before": "str", "party_after": "str"}
_MOVE |= {"share_before": "float64", "share_after": "float64", "relabelled": "int64"}
_EVENT = {"event": "str", "who": "str", "n_members": "int64", "strength": "float64"}


def list_moves(seating: Seating) -> pd.DataFrame:
    moves = sorted(seating.history.moves, key=lambda move: move.step.sitting)
    table = typed([_describe_mover(seating, move) for move in moves], _MOVE)
    crowds = _crowds(moves, seating.ballots.sitting_days)
    together = [move for crowd in crowds if _kind(seating, _as_one(crowd)) for move in crowd]
    table["alone"] = np.array([move not in together for move in moves], bool)
    table["party_changed"] = seating.look_up("date", table.pop("relabelled"))
    return table.join(_date(seating, moves))


def list_events(seating: Seating) -> pd.DataFrame:
    history = seating.history
    crowds = _crowds(history.moves, seating.ballots.sitting_days)
    events = [*history.realignments, *map(_as_one, crowds)]
    events = sorted((e for e in events if _kind(seating, e)), key=lambda e: e.step.sitting)
    rows = [_describe_event(seating, event) for event in events]
    return typed(rows, _EVENT).join(_date(seating, events))


def _kind(seating: Seating, event: Move) -> str | None:
    """None if the group left nobody behind and met nobody."""
    before, after = seating.bloc_by_sitting[:, [event.step.sitting - 1, event.step.sitting]].T
    kinds = {(True, True): "crossing", (True, False): "split", (False, True): "merger"}
    return kinds.get((event.from_bloc in after, event.to_bloc in before))


def _describe_event(seating: Seating, event: Move) -> dict[str, Any]:
    names = sorted(seating.members["name"].iloc[event.members])
    return {
        "event": _kind(seating, event),
        "who": list_names(names) if len(names) <= MAX_LISTED else f"{len(names)} members",
        "n_members": len(names),
        "strength": min(len(names) / seating.in_office[:, event.step.sitting].sum(), 1),
    }


def _crowds(moves: list[Move], days: NDArray[np.int64]) -> list[list[Move]]:
    """Movers on one route who may all have gone on the same day."""
    routes: dict[tuple[int, int], list[list[Move]]] = defaultdict(list)
    for move in sorted(moves, key=lambda move: move.step.sitting):
        waves = routes[move.from_bloc, move.to_bloc]
        first, step = waves[-1][0].step if waves else None, move.step
        near = first and days[step.sitting] - days[first.sitting] <= MIN_DAYS
        if not (first and near and step.earliest <= first.latest):
            waves.append([])
        waves[-1].append(move)
    return [crowd for crowd in chain.from_iterable(routes.values()) if len(crowd) >= MIN_CROWD]


def _as_one(crowd: list[Move]) -> Move:
    middle = crowd[len(crowd) // 2]
    earliest = int(np.median([move.step.earliest for move in crowd]))
    step = middle.step._replace(
        earliest=min(earliest, crowd[0].step.sitting), latest=crowd[-1].step.sitting
    )
    return middle._replace(members=[move.members[0] for move in crowd], step=step)


def _describe_mover(seating: Seating, move: Move) -> dict[str, Any]:
    (member,), at = move.members, move.step.sitting
    days, starts = seating.ballots.sitting_days, seating.ballots.sitting_starts
    blocs = seating.bloc_by_sitting[member]
    seated = np.flatnonzero(seating.in_office[member])
    left = seated[seated < at][-1]
    around = seated[(days[seated] >= days[left] - LASTING) & (days[seated] <= days[at] + LASTING)]
    # Many sit without a party for a while, so the first change of label need not be to the last.
    labels = seating.party_by_sitting[member, around]
    relabelled = around[np.argmax(labels == labels[-1])] if labels[0] != labels[-1] else None
    stop = at + np.append(blocs[at:] != move.to_bloc, True).argmax()
    middles = [np.median(window.columns) for window in seating.term.windows.values()]
    before, after = seating.parties(member, around[[0, -1]])
    return {
        "member": seating.term.members["member"].iloc[member],
        "n_windows": sum(starts[at] <= middle < starts[stop] for middle in middles),
        "party_before": before,
        "party_after": after,
        "share_before": move.step.before,
        "share_after": move.step.after,
        "relabelled": NONE if relabelled is None else starts[relabelled],
    }


def _date(seating: Seating, moves: list[Move]) -> pd.DataFrame:
    """Each move's route and time. It may have come on any day since the sitting before."""
    sittings = np.array([move.step[:3] for move in moves], np.intp).reshape(-1, 3)
    at, earliest, latest = seating.ballots.sitting_starts[sittings].T
    windows = seating.term.windows
    ends = [window.columns[-1] for window in windows.values()]
    window = np.minimum(np.searchsorted(ends, at), len(ends) - 1)
    day_after = [
        None if pd.isna(day) else day + timedelta(days=1)
        for day in seating.look_up("date", earliest - 1)
    ]
    return pd.DataFrame(
        {
            "from_bloc": np.array([move.from_bloc for move in moves], np.int64),
            "to_bloc": np.array([move.to_bloc for move in moves], np.int64),
            "window_id": pd.array(np.array(list(windows))[window], "str"),
            "position": at + 1,
            "rollcall": seating.look_up("rollcall", at),
            "date": seating.look_up("date", at),
            "earliest": pd.Series(day_after, dtype=object),
            "latest": seating.look_up("date", latest),
        }
    )
