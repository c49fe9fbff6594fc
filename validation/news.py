"""Every mover and event, counted again from the raw ballots without any of the method's code."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hemicycle.ballots import ABSENT
from validation.chambers import Case, as_matrix, rows_of

MIN_BALLOTS = 8
"""Fewer on either side of the day bear nothing out."""
CROWD_REACH = 200
"""Roll calls around a crossing in which its members are looked for, as each has their own day."""


class Recount(NamedTuple):
    what: str
    before: float
    after: float
    stands: bool


def recount(case: Case) -> Iterator[Recount]:
    for term in case.terms:
        spells = rows_of(case.results.bloc_spells, term)
        blocs = as_matrix(spells, term, spells["bloc"])
        ballots = term.ballots
        if not case.settings.get("absence_is_position"):
            ballots = np.where(ballots == ABSENT, np.int8(-1), ballots)
        for move in rows_of(case.results.movers, term).itertuples():
            moving = (term.members["member"] == move.member).to_numpy()
            yield _recount_move(move, moving, ballots, blocs)
        for event in rows_of(case.results.bloc_events, term).itertuples():
            yield _recount_event(event, ballots, blocs)


def majority(ballots: NDArray[np.int8], counted: NDArray[np.bool_]) -> NDArray[np.intp]:
    """By roll call: the commonest of the counted ballots, or -1 if none is."""
    counts = np.array([((ballots == vote) & counted).sum(axis=0) for vote in range(ABSENT + 1)])
    return np.where((counts == counts.max(axis=0)).sum(axis=0) == 1, counts.argmax(axis=0), -1)


def _recount_move(row: Any, moving: NDArray, ballots: NDArray, blocs: NDArray) -> Recount:
    """Where the two blocs differed, they went mostly with the old before, and the new after."""
    old, new = (majority(ballots, (blocs == bloc) & ~moving[:, None]) for bloc in _route(row))
    own = ballots[moving]
    telling = (old != new) & (np.minimum(old, new) >= 0) & ((own == old) | (own == new))
    before, after = ((own == new)[telling & side] for side in _sides(row, blocs[moving]))
    stands = min(len(before), len(after)) >= MIN_BALLOTS and before.mean() < 0.5 < after.mean()
    return Recount(_tell(row), before.mean(), after.mean(), bool(stands))


def _recount_event(event: Any, ballots: NDArray, blocs: NDArray) -> Recount:
    """The parts oppose each other twice as often after a split, or before a merger."""
    at = event.position - 1
    if event.event == "crossing":
        near = slice(max(at - CROWD_REACH, 0), at + CROWD_REACH)
        left, joined = (blocs[:, near] == bloc for bloc in _route(event))
        moving = left.any(axis=1) & (joined.argmax(axis=1) > left.argmax(axis=1))
        return _recount_move(event, moving, ballots, blocs)
    moving = (blocs[:, at - 1] == event.from_bloc) & (blocs[:, at] == event.to_bloc)
    host = event.from_bloc if event.event == "split" else event.to_bloc
    own, other = (
        majority(ballots, moving[:, None]),
        majority(ballots, (blocs == host) & ~moving[:, None]),
    )
    counted = (own >= 0) & (other >= 0)
    before, after = ((own != other)[counted & s.any(axis=0)] for s in _sides(event, blocs[moving]))
    together, apart = (before, after) if event.event == "split" else (after, before)
    stands = min(len(before), len(after)) >= MIN_BALLOTS and apart.mean() > 2 * together.mean()
    return Recount(_tell(event), before.mean(), after.mean(), bool(stands))


def _tell(row: Any) -> str:
    return (
        f"{getattr(row, 'name', None) or row.event}, {row.from_name} to {row.to_name}, {row.date}"
    )


def _route(row: Any) -> tuple[int, int]:
    return row.from_bloc, row.to_bloc


def _sides(row: Any, seats: NDArray) -> tuple[NDArray, NDArray]:
    later = np.arange(seats.shape[1]) >= row.position - 1
    return ~later & (seats == row.from_bloc), later & (seats == row.to_bloc)
