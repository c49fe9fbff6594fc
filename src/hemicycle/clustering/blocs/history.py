"""The whole method: who sat in which bloc and wing, when, and how surely."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import SeedSequence
from numpy.typing import NDArray

from hemicycle.clustering.blocs.confidence import (
    chance_loyal,
    chance_nearest,
    likeliest_blocs,
    sides_with_wing,
)
from hemicycle.clustering.blocs.contrasts import vote_apart
from hemicycle.clustering.blocs.grouping import bloc_test, find_blocs, find_outsiders
from hemicycle.clustering.blocs.moves import Stay, follow_members, judge_move
from hemicycle.clustering.blocs.pieces import consolidate
from hemicycle.clustering.blocs.realignments import Alignment
from hemicycle.clustering.blocs.steps import Rate, Step
from hemicycle.clustering.blocs.tallies import NONE, Ballots, Labels, line_of, lines_without_self
from hemicycle.clustering.blocs.thresholds import HANDFUL, LASTING, LOYAL
from hemicycle.clustering.blocs.wings import find_groups
from hemicycle.clustering.seeds import derive_seed


class Spell(NamedTuple):
    """A member's unbroken time in one bloc and wing: the sittings from `start` up to `stop`."""

    member: int
    start: int
    stop: int
    bloc: int
    wing: int
    """`NONE` for the mainstream."""
    confidence: float = np.nan


class Move(NamedTuple):
    """Members who passed from one bloc to another at a step in the ballots."""

    members: list[int]
    from_bloc: int
    to_bloc: int
    step: Step


@dataclass(frozen=True)
class History:
    spells: list[Spell]
    """In order of member and time. They cover every sitting, whether in office or not."""
    moves: list[Move]
    """Of single members. A drift changes a member's spell, but is not listed."""
    realignments: list[Move]
    """Of whole groups, likewise."""


def trace_history(ballots: Ballots, seed: SeedSequence) -> History:
    """The history of `ballots`, which must have a roll call."""
    stays = follow_members(ballots, find_blocs(ballots, derive_seed(seed, "blocs")))
    staying = during(ballots, stays)
    blocs = np.unique([stay.bloc for stay in stays], return_inverse=True)[1]
    blocs = consolidate(staying, blocs, bloc_test(ballots))
    groups, bloc_of = find_groups(staying, blocs, derive_seed(seed, "wings"))
    alignment = Alignment(staying, groups, bloc_of)
    places = _place_groups(staying, alignment)
    spells = [
        Spell(stay.member, max(start, stay.start), min(stop, stay.stop), bloc, wing)
        for stay, group in zip(stays, groups, strict=True)
        for start, stop, bloc, wing in places[group]
        if start < stay.stop and stop > stay.start
    ]
    spells = _cut_at_estrangements(ballots, _join_alike(spells))
    spells = _keep_the_sure(ballots, spells, derive_seed(seed, "outsiders"))
    moves = list(_list_moves(ballots, spells, stays, alignment.blocs[groups]))
    return History(spells, moves, _list_realignments(spells, stays, alignment.steps))


def during(ballots: Ballots, spans: Sequence[Stay | Spell]) -> Ballots:
    """A row for each span, with its member's ballots in that time alone."""
    choices = ballots.choices[[span.member for span in spans]]
    for row, span in zip(choices, spans, strict=True):
        row[: ballots.sitting_starts[span.start]] = NONE
        row[ballots.sitting_starts[span.stop] :] = NONE
    return replace(ballots, choices=choices)


def _place_groups(ballots: Ballots, alignment: Alignment) -> list[list[tuple[int, int, int, int]]]:
    """By group: its stretches of sittings, each with its bloc, and its wing if it is one then."""
    places = []
    for group, blocs in enumerate(alignment.blocs):
        mainstream = (alignment.blocs == blocs).argmax(axis=0)
        turns = np.flatnonzero((np.diff(blocs) != 0) | (np.diff(mainstream) != 0)) + 1
        stretches = []
        for start, stop in pairwise([0, *turns.tolist(), len(blocs)]):
            sides = np.zeros((2, *alignment.blocs.shape), bool)
            sides[0, group, start:stop] = sides[1, mainstream[start], start:stop] = True
            own, usual = map(alignment.tally, sides)
            is_wing = mainstream[start] != group and vote_apart(own, usual, ballots)
            stretches.append((start, stop, int(blocs[start]), group if is_wing else NONE))
        places.append(stretches)
    return places


def _join_alike(spells: list[Spell]) -> list[Spell]:
    runs = (list(run) for _, run in groupby(spells, lambda s: (s.member, s.bloc, s.wing)))
    return [run[0]._replace(stop=run[-1].stop) for run in runs]


def _cut_at_estrangements(ballots: Ballots, spells: list[Spell]) -> list[Spell]:
    """Part the years in which a wing, or one member, followed the bloc's line from the others."""
    seated, days = during(ballots, spells), ballots.sitting_days
    lines = lines_without_self(seated, np.array([spell.bloc for spell in spells]))
    counted = (seated.choices != NONE) & (lines != NONE)
    hits, trials = ballots.weigh(seated.choices == lines, counted)
    units = defaultdict(list)
    for row, spell in enumerate(spells):
        if days[spell.stop - 1] - days[spell.start] >= 2 * LASTING:
            units[spell.bloc, spell.wing, row if spell.wing == NONE else NONE].append(row)
    cuts: dict[int, list[int]] = {}
    for rows in units.values():
        loyalty = Rate(hits[rows].mean(axis=0), trials[rows].mean(axis=0), days)
        step = loyalty.find_step(0, len(days), LASTING)
        if step and (step.before < LOYAL) != (step.after < LOYAL):
            across = (row for row in rows if spells[row].start < step.sitting < spells[row].stop)
            cuts |= {row: [step.sitting] for row in across}
    return [
        spell._replace(start=start, stop=stop)
        for row, spell in enumerate(spells)
        for start, stop in pairwise([spell.start, *cuts.get(row, []), spell.stop])
    ]


def _keep_the_sure(ballots: Ballots, spells: list[Spell], seed: SeedSequence) -> list[Spell]:
    """Those more likely out of their bloc than in it are in none, unless they make one together."""
    seated = during(ballots, spells)
    blocs, wings = np.array([(spell.bloc, spell.wing) for spell in spells]).T
    wings[~sides_with_wing(seated, blocs, wings)] = NONE
    members = np.array([spell.member for spell in spells])
    # Someone between two blocs goes to the likelier, unless that would make a turn nobody tested.
    likeliest = likeliest_blocs(seated, blocs, wings)
    misplaced = (likeliest != blocs) & (np.bincount(members)[members] == 1)
    blocs[misplaced], wings[misplaced] = likeliest[misplaced], NONE
    loyal = chance_loyal(seated, blocs)
    confidence = loyal * chance_nearest(seated, blocs, wings)
    outside = loyal <= 0.5
    if ballots.with_absence:  # A handful must show by the votes they cast that they are a bloc.
        outside |= np.bincount(blocs)[blocs] < HANDFUL * len(ballots)
    wings[outside] = NONE
    if outside.any():
        known, cast = blocs.max() + 1, seated.cast()
        own = find_outsiders(cast, np.where(outside, NONE, blocs), seed)
        blocs[outside] = np.where(own == NONE, NONE, known + own)
        if (own != NONE).any():
            anew = chance_loyal(cast, blocs) * chance_nearest(cast, blocs, wings)
            confidence[outside] = anew[outside]
    blocs[confidence <= 0.5] = NONE
    blocs[_alone(members, blocs)] = NONE
    wings[_alone(members, blocs, wings) | (blocs == NONE)] = NONE
    confidence[blocs == NONE] = np.nan
    return _join_alike(
        [
            spell._replace(bloc=int(bloc), wing=int(wing), confidence=float(chance))
            for spell, bloc, wing, chance in zip(spells, blocs, wings, confidence, strict=True)
        ]
    )


def _alone(members: Labels, *labels: Labels) -> NDArray[np.bool_]:
    """By spell: whether no other member has the same labels. Nobody is a bloc or a wing alone."""
    keys = list(zip(*labels, strict=True))
    sizes = Counter(key for key, _ in set(zip(keys, members, strict=True)))
    return np.array([sizes[key] < 2 for key in keys])


def _list_moves(
    ballots: Ballots, spells: list[Spell], stays: list[Stay], paths: Labels
) -> Iterator[Move]:
    """Single members' moves, judged again by the blocs as they ended up.

    `paths` has the bloc of each stay's group at each sitting, as it may split or merge meanwhile.
    """
    seated, blocs = during(ballots, spells), np.array([spell.bloc for spell in spells])
    members = np.array([spell.member for spell in spells])
    tallies = seated.tally(blocs, paths.max() + 1)
    turns = {(old.member, new.start): (old.bloc, new.bloc) for old, new in _turns(spells)}
    for (old, old_path), (new, new_path) in pairwise(zip(stays, paths, strict=True)):
        if route := turns.get((new.member, new.start)):
            own = seated.tally(np.where(members == new.member, blocs, NONE), len(tallies))
            others, columns = line_of(tallies - own), np.arange(len(ballots.day))
            left, joined = (others[p[ballots.sitting], columns] for p in (old_path, new_path))
            step = judge_move(
                ballots, ballots.choices[new.member], left, joined, old.start, new.stop
            )
            if step and step.abrupt and step.earliest <= new.start <= step.latest:
                yield Move([new.member], *route, step._replace(sitting=new.start))


def _list_realignments(
    spells: list[Spell], stays: list[Stay], steps: dict[int, Step]
) -> list[Move]:
    own_turns = {(stay.member, stay.start) for stay in stays}
    routes = defaultdict(list)
    for old, new in _turns(spells):
        if (new.member, new.start) not in own_turns and new.start in steps:
            routes[new.start, old.bloc, new.bloc].append(new.member)
    return [
        Move(members, old, new, steps[sitting])
        for (sitting, old, new), members in sorted(routes.items())
        if steps[sitting].abrupt
    ]


def _turns(spells: list[Spell]) -> Iterator[tuple[Spell, Spell]]:
    """Where a member passes from one bloc to another."""
    for old, new in pairwise(spells):
        if old.member == new.member and old.bloc != new.bloc and NONE not in (old.bloc, new.bloc):
            yield old, new
