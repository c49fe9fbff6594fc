"""A term's blocs and wings, roll call by roll call."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np
import pandas as pd
from numpy.random import SeedSequence
from numpy.typing import ArrayLike, NDArray

from hemicycle.analysis.term.blocs.naming import short_names
from hemicycle.analysis.vectors import Term
from hemicycle.ballots import ABSENT, NOT_IN_OFFICE, VOTES
from hemicycle.clustering.blocs.history import History, Move, Spell, during, trace_history
from hemicycle.clustering.blocs.tallies import NONE, Ballots, lines_without_self
from hemicycle.clustering.blocs.thresholds import LASTING, MIN_DAYS, RENEWAL
from hemicycle.clustering.seeds import derive_seed


@dataclass(frozen=True)
class Seating:
    """A term and its history. Sittings are counted among all of the term's."""

    term: Term
    ballots: Ballots
    in_office: NDArray[np.bool_]
    """By member and sitting."""
    history: History

    @classmethod
    def find(cls, term: Term, absence_is_position: bool, seed: SeedSequence) -> Self:
        n_options = len(VOTES) if absence_is_position else ABSENT
        choices = np.where(term.ballots < n_options, term.ballots, np.int8(NONE))
        dates = term.rollcalls["date"].to_numpy("datetime64[D]")
        # Without dates, each roll call stands for a day: a chamber holds some hundreds a year.
        day = np.arange(len(dates)) if np.isnat(dates).any() else dates.astype(np.int64)
        ballots = Ballots(np.ascontiguousarray(choices), day, n_options, absence_is_position)
        in_office = ballots.by_sitting(term.ballots != NOT_IN_OFFICE) > 0
        history = History([], [], [])
        for start, stop in pairwise(_breaks(in_office, ballots.sitting_days)):
            _extend(history, ballots, in_office, slice(start, stop), derive_seed(seed, start))
        spells = list(_end_solitude(history.spells, ballots.sitting_days))
        return cls(term, ballots, in_office, replace(history, spells=spells))

    @cached_property
    def spells(self) -> pd.DataFrame:
        """The history's spells, and the columns that each spans, from `first` to `last`."""
        types = dict.fromkeys(Spell._fields, "int64") | {"confidence": "float64"}
        spells = pd.DataFrame(self.history.spells, columns=Spell._fields).astype(types)
        starts = self.ballots.sitting_starts
        return spells.assign(first=starts[spells["start"]], last=starts[spells["stop"]] - 1)

    @cached_property
    def members(self) -> pd.DataFrame:
        """The term's, with names that are fit for a list."""
        return self.term.members.assign(name=short_names(self.term.members))

    @cached_property
    def seated(self) -> Ballots:
        """A row for each spell."""
        return during(self.ballots, self.history.spells)

    @cached_property
    def loyalty(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """By spell and roll call: ballots with the bloc's line, and all that could have been.

        Roll calls in which the whole chamber voted alike say nothing, and are not counted.
        """
        lines = lines_without_self(self.seated, self.spells["bloc"].to_numpy(copy=True))
        counted = (self.seated.choices != NONE) & (lines != NONE)
        counted &= self.ballots.disagreement > 0
        return counted & (self.seated.choices == lines), counted

    @cached_property
    def bloc_by_sitting(self) -> NDArray[np.intp]:
        """By member and sitting."""
        blocs = np.full((len(self.ballots), self.ballots.n_sittings), NONE)
        for spell in self.history.spells:
            blocs[spell.member, spell.start : spell.stop] = spell.bloc
        return blocs

    @cached_property
    def party_by_sitting(self) -> NDArray[np.int16]:
        """By member and sitting: the code of their party at their latest ballot so far."""
        columns = np.arange(self.term.ballots.shape[1], dtype=np.int32)
        held = np.where(self.term.ballots != NOT_IN_OFFICE, columns, 0)
        latest = np.maximum.reduceat(held, self.ballots.sitting_starts[:-1], axis=1)
        return np.take_along_axis(self.term.party_codes, np.maximum.accumulate(latest, axis=1), 1)

    def parties(self, members: ArrayLike, sittings: ArrayLike) -> NDArray[np.object_]:
        """Labels, or None."""
        codes = self.party_by_sitting[np.asarray(members, np.intp), np.asarray(sittings, np.intp)]
        return np.array([*self.term.parties, None], object)[codes]

    def look_up(self, column: str, positions: ArrayLike) -> pd.Series:
        """A column of the roll calls, at these places. It is null at a place that there is not."""
        values = self.term.rollcalls[column].reset_index(drop=True)
        return values.reindex(np.asarray(positions, np.intp)).reset_index(drop=True)

    def extent(self, first: ArrayLike, last: ArrayLike) -> pd.DataFrame:
        """The columns that say when something was, from its first and last roll call's place."""
        return pd.DataFrame(
            {
                "start": self.look_up("date", first),
                "end": self.look_up("date", last),
                "first_rollcall": np.asarray(first, np.int64) + 1,
                "last_rollcall": np.asarray(last, np.int64) + 1,
            }
        )


def _breaks(in_office: NDArray[np.bool_], days: NDArray[np.int64]) -> list[int]:
    """The sittings that open the term or follow an election or years without data; then its end."""
    n_sittings = len(days)
    entering = np.bincount(in_office.argmax(axis=1), minlength=n_sittings)
    leaving = np.bincount(n_sittings - in_office[:, ::-1].argmax(axis=1), minlength=n_sittings + 1)
    replaced = np.minimum(entering[1:], leaving[1:-1])
    elected = replaced >= np.maximum(RENEWAL * in_office.sum(axis=0)[1:], 2)
    return [0, *(np.flatnonzero(elected | (np.diff(days) > 2 * LASTING)) + 1).tolist(), n_sittings]


def _end_solitude(spells: list[Spell], days: NDArray[np.int64]) -> Iterator[Spell]:
    """Someone who sits for months before or after all the others of their bloc is then in none."""
    sizes = np.zeros((max(spell.bloc for spell in spells) + 2, len(days)), int)
    for spell in spells:
        sizes[spell.bloc, spell.start : spell.stop] += 1
    for spell in spells:
        company = spell.start + np.flatnonzero(sizes[spell.bloc, spell.start : spell.stop] > 1)
        start, stop = spell.start, spell.stop
        if spell.bloc != NONE and not len(company):
            start = stop
        elif spell.bloc != NONE:
            start = company[0] if days[company[0]] - days[start] > MIN_DAYS else start
            stop = company[-1] + 1 if days[stop - 1] - days[company[-1]] > MIN_DAYS else stop
        parts = [
            Spell(spell.member, spell.start, start, NONE, NONE),
            spell._replace(start=start, stop=stop),
            Spell(spell.member, stop, spell.stop, NONE, NONE),
        ]
        yield from (part for part in parts if part.start < part.stop)


def _extend(
    history: History, ballots: Ballots, in_office: NDArray, span: slice, seed: SeedSequence
) -> None:
    """Add what happened in some sittings, with new numbers for its blocs and wings."""
    members = np.flatnonzero(in_office[:, span].any(axis=1))
    columns = slice(*ballots.sitting_starts[[span.start, span.stop]])
    part = replace(ballots, choices=ballots.choices[members, columns], day=ballots.day[columns])
    if (contested := part.contested()).n_sittings:
        part = contested
    found = trace_history(part, seed)
    sitting = [*np.searchsorted(ballots.sitting_days, part.sitting_days).tolist(), span.stop]
    sitting[0] = span.start
    n_blocs = max((spell.bloc for spell in history.spells), default=NONE) + 1
    n_wings = max((spell.wing for spell in history.spells), default=NONE) + 1
    for spell in found.spells:
        member = int(members[spell.member])
        start, stop = sitting[spell.start], sitting[spell.stop]
        if len(sat := start + np.flatnonzero(in_office[member, start:stop])):
            bloc = NONE if spell.bloc == NONE else spell.bloc + n_blocs
            wing = NONE if spell.wing == NONE else spell.wing + n_wings
            history.spells.append(Spell(member, sat[0], sat[-1] + 1, bloc, wing, spell.confidence))

    def placed(move: Move) -> Move:
        times = {key: sitting[getattr(move.step, key)] for key in ("sitting", "earliest", "latest")}
        at = times["sitting"]
        who = [
            member
            for member in members[move.members].tolist()
            if in_office[member, span.start : at].any() and in_office[member, at : span.stop].any()
        ]
        # Someone who was away for long is first seen in their new bloc when they return.
        times["sitting"] += in_office[who, at:].any(axis=0).argmax()
        times["latest"] = max(times["latest"], times["sitting"])
        step = move.step._replace(**times)
        return Move(who, move.from_bloc + n_blocs, move.to_bloc + n_blocs, step)

    history.moves.extend(map(placed, found.moves))
    history.realignments.extend(move for move in map(placed, found.realignments) if move.members)
