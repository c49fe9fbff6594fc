"""The whole method: who sat in which bloc and wing, when, and how surely."""

from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from numpy.random import SeedSequence

from hemicycle.clustering.blocs.confidence import lines_without_self, measure_confidence
from hemicycle.clustering.blocs.grouping import (
    bloc_test,
    consolidate,
    find_blocs,
    find_groups,
    find_outsiders,
    wing_test,
)
from hemicycle.clustering.blocs.moves import Stay, follow_members, judge_move
from hemicycle.clustering.blocs.realignments import Alignment
from hemicycle.clustering.blocs.steps import Rate, Step
from hemicycle.clustering.blocs.tallies import NONE, Ballots, Labels, line_of
from hemicycle.clustering.blocs.thresholds import LASTING, LOYAL
from hemicycle.clustering.seeds import derive_seed


class Spell(NamedTuple):
    """A member's unbroken time in one bloc and wing: the sittings from `start` up to `stop`."""

    member: int
    start: int
    stop: int
    bloc: int
    wing: int
    """`NONE` for the mainstream. No two blocs share a wing at one time."""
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
    places = _place_groups(staying, groups, alignment)
    spells = [
        Spell(stay.member, max(start, stay.start), min(stop, stay.stop), bloc, wing)
        for stay, group in zip(stays, groups, strict=True)
        for start, stop, bloc, wing in places[group]
        if start < stay.stop and stop > stay.start
    ]
    spells = _cut_at_estrangements(ballots, _join_alike(spells))
    spells = _keep_the_sure(ballots, spells, derive_seed(seed, "outsiders"))
    return History(spells, *_list_moves(ballots, spells, stays, alignment))


def during(ballots: Ballots, spans: list[Stay] | list[Spell]) -> Ballots:
    """A row for each span, with its member's ballots in that time alone."""
    choices = ballots.choices[[span.member for span in spans]]
    for row, span in zip(choices, spans, strict=True):
        row[: ballots.sitting_starts[span.start]] = NONE
        row[ballots.sitting_starts[span.stop] :] = NONE
    return replace(ballots, choices=choices)


def _place_groups(
    ballots: Ballots, groups: Labels, alignment: Alignment
) -> list[list[tuple[int, int, int, int]]]:
    """By group: its stretches of sittings, each with its bloc, and its wing if it is one then."""
    sizes, are_apart = np.bincount(groups), wing_test(ballots)
    places = []
    for group, blocs in enumerate(alignment.blocs):
        company = (alignment.blocs == blocs) * sizes[:, None]
        mainstream = company.argmax(axis=0)
        turns = np.flatnonzero((np.diff(blocs) != 0) | (np.diff(mainstream) != 0)) + 1
        stretches = []
        for start, stop in pairwise([0, *turns.tolist(), len(blocs)]):
            sides = np.zeros((2, *alignment.blocs.shape), bool)
            sides[0, group, start:stop] = sides[1, mainstream[start], start:stop] = True
            is_wing = mainstream[start] != group and are_apart(*map(alignment.tally, sides), 0, 0)
            stretches.append((start, stop, int(blocs[start]), group if is_wing else NONE))
        places.append(stretches)
    return places


def _join_alike(spells: list[Spell]) -> list[Spell]:
    runs = (list(run) for _, run in groupby(spells, lambda s: (s.member, s.bloc, s.wing)))
    return [run[0]._replace(stop=run[-1].stop) for run in runs]


def _cut_at_estrangements(ballots: Ballots, spells: list[Spell]) -> list[Spell]:
    """Part the years in which a member followed their bloc's line from the other years."""
    seated = during(ballots, spells)
    lines = lines_without_self(seated, np.array([spell.bloc for spell in spells]))
    days, cut = ballots.sitting_days, []
    for spell, choices, line in zip(spells, seated.choices, lines, strict=True):
        edges = [spell.start, spell.stop]
        if days[spell.stop - 1] - days[spell.start] >= 2 * LASTING:
            loyalty = Rate.of(ballots, choices == line, (choices != NONE) & (line != NONE))
            step = loyalty.find_step(spell.start, spell.stop, LASTING)
            if step and (step.before < LOYAL) != (step.after < LOYAL):
                edges.insert(1, step.sitting)
        cut += [spell._replace(start=start, stop=stop) for start, stop in pairwise(edges)]
    return cut


def _keep_the_sure(ballots: Ballots, spells: list[Spell], seed: SeedSequence) -> list[Spell]:
    """Those more likely out of their bloc than in it are in none, unless they make one together."""
    seated = during(ballots, spells)
    blocs, wings = np.array([(spell.bloc, spell.wing) for spell in spells]).T
    confidence = measure_confidence(seated, blocs, wings)
    outside = confidence <= 0.5
    wings[outside] = NONE
    if outside.any():
        known = blocs.max() + 1
        blocs[outside] = known + find_outsiders(seated, np.where(outside, NONE, blocs), seed)
        blocs[outside & (blocs < known)] = NONE
        if (blocs >= known).any():
            confidence[outside] = measure_confidence(seated, blocs, wings)[outside]
            blocs[confidence <= 0.5] = NONE
    for labels in (blocs, wings):  # Nobody is a bloc or a wing alone.
        labels[(np.bincount(labels + 1)[labels + 1] < 2) | (blocs == NONE)] = NONE
    confidence[blocs == NONE] = np.nan
    return _join_alike(
        [
            spell._replace(bloc=int(bloc), wing=int(wing), confidence=float(chance))
            for spell, bloc, wing, chance in zip(spells, blocs, wings, confidence, strict=True)
        ]
    )


def _list_moves(
    ballots: Ballots, spells: list[Spell], stays: list[Stay], alignment: Alignment
) -> tuple[list[Move], list[Move]]:
    """What single members did, judged again by the blocs as they ended up; and what groups did."""
    tallies = during(ballots, spells).tally(np.array([spell.bloc for spell in spells]))
    own_turns = {(stay.member, stay.start) for stay in stays}
    moves = []
    routes: dict[tuple[int, int, int], list[int]] = {}
    in_blocs = _join_alike([spell._replace(wing=NONE) for spell in spells])
    for old, new in pairwise(in_blocs):
        if old.member != new.member or NONE in (old.bloc, new.bloc):
            continue
        if (new.member, new.start) in own_turns:
            others = tallies[[old.bloc, new.bloc]] - during(ballots, [old, new]).tally(np.arange(2))
            choices = ballots.choices[new.member]
            step = judge_move(ballots, choices, *line_of(others), old.start, new.stop)
            if step and step.abrupt and step.earliest <= new.start <= step.latest:
                moves.append(
                    Move([new.member], old.bloc, new.bloc, step._replace(sitting=new.start))
                )
        elif new.start in alignment.steps and alignment.steps[new.start].abrupt:
            routes.setdefault((new.start, old.bloc, new.bloc), []).append(new.member)
    realignments = [
        Move(members, old, new, alignment.steps[sitting])
        for (sitting, old, new), members in sorted(routes.items())
    ]
    return moves, realignments
