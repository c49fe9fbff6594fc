"""Every mover and event, counted again from the raw ballots without any of the method's code."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.vectors import Term
from hemicycle.ballots import ABSENT
from validation.chambers import Case, as_matrix, rows_of

MIN_ROLLCALLS = 8
"""Fewer on either side of the day bear nothing out."""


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
            yield _recount_mover(move, term, ballots, blocs)
        for event in rows_of(case.results.bloc_events, term).itertuples():
            yield _recount_event(event, ballots, blocs)


def majority(ballots: NDArray[np.int8], counted: NDArray[np.bool_]) -> NDArray[np.intp]:
    """By roll call: the commonest of the counted ballots, or -1 if none is."""
    counts = np.array([((ballots == vote) & counted).sum(axis=0) for vote in range(ABSENT + 1)])
    return np.where((counts == counts.max(axis=0)).sum(axis=0) == 1, counts.argmax(axis=0), -1)


def _recount_mover(move: Any, term: Term, ballots: NDArray, blocs: NDArray) -> Recount:
    """Where the two blocs differed, they went mostly with the old before, and the new after."""
    moving = (term.members["member"] == move.member).to_numpy()
    (own,), (seats,) = ballots[moving], blocs[moving]
    old, new = (majority(ballots, (blocs == b) & ~moving[:, None]) for b in _route(move))
    telling = (
        (old != new) & (own >= 0) & (np.minimum(old, new) >= 0) & ((own == old) | (own == new))
    )
    before, after = (
        (own == new)[telling & side] for side in _sides(seats, move.position, *_route(move))
    )
    stands = min(len(before), len(after)) >= MIN_ROLLCALLS and before.mean() < 0.5 < after.mean()
    return Recount(f"{move.name}, {move.date}", before.mean(), after.mean(), bool(stands))


def _recount_event(event: Any, ballots: NDArray, blocs: NDArray) -> Recount:
    """The group came to oppose its old bloc twice as often, or its new one half as often."""
    at = event.position - 1
    earlier, later = blocs[:, :at] == event.from_bloc, blocs[:, at:] == event.to_bloc
    moving = earlier.any(axis=1) & later.any(axis=1)
    if event.event != "crossing":
        moving &= earlier[:, -1] & later[:, 0]
    own = majority(ballots, moving[:, None])
    seats = pd.DataFrame(blocs[moving]).mode().iloc[0].to_numpy()
    sides = _sides(seats, event.position, *_route(event))

    def opposition(bloc: int) -> list[float]:
        other = majority(ballots, (blocs == bloc) & ~moving[:, None])
        parts = [(own != other)[(own >= 0) & (other >= 0) & side] for side in sides]
        return [part.mean() if len(part) >= MIN_ROLLCALLS else np.nan for part in parts]

    tests = []
    if event.event != "merger":
        before, after = opposition(event.from_bloc)
        tests.append(after > 2 * before)
    if event.event != "split":
        before, after = opposition(event.to_bloc)
        tests.append(after < before / 2)
    return Recount(f"{event.event} of {event.from_name}, {event.date}", before, after, all(tests))


def _route(row: Any) -> tuple[int, int]:
    return row.from_bloc, row.to_bloc


def _sides(seats: NDArray, position: int, old: int, new: int) -> tuple[NDArray, NDArray]:
    later = np.arange(len(seats)) >= position - 1
    return ~later & (seats == old), later & (seats == new)
