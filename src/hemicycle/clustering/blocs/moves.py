"""Single members who leave one bloc for another."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.blocs.steps import Rate, Step
from hemicycle.clustering.blocs.tallies import NONE, Ballots, Labels, Tally, line_of
from hemicycle.clustering.blocs.thresholds import EVIDENCE, JUMP, LASTING, LOYAL, SITTING_WEIGHT


class Stay(NamedTuple):
    """A member's time in one bloc: the sittings from `start` up to `stop`."""

    member: int
    start: int
    stop: int
    bloc: int


def follow_members(ballots: Ballots, blocs: Labels) -> list[Stay]:
    """Everyone's stays, in order of member and time. Most members have one."""
    fit = ballots.fit_by_sitting(blocs)
    # A ballot with one bloc and against another is worth 2.
    losses = np.minimum((fit.max(axis=2, keepdims=True) - fit) / 2, SITTING_WEIGHT)
    tallies = ballots.tally(blocs)
    stays = []
    for member, path in enumerate(cheapest_paths(losses, EVIDENCE / 2).T):
        edges = [0, *(np.flatnonzero(np.diff(path)) + 1).tolist(), ballots.n_sittings]
        if len(edges) == 2:
            stays.append(Stay(member, 0, edges[1], blocs[member]))
            continue
        others = tallies.copy()
        others[blocs[member]] -= ballots.of_members(np.array([member])).total
        stays += _confirm(ballots, member, edges, losses[:, member], others)
    return stays


def judge_move(
    ballots: Ballots, choices: NDArray, old: NDArray, new: NDArray, start: int, stop: int
) -> Step | None:
    """When a member turned from the `old` line to the `new` one, if they did.

    The step's rates are how often they sided with the new line, where the two differed.
    """
    telling = (old != new) & (old != NONE) & (new != NONE) & ((choices == old) | (choices == new))
    step = Rate.of(ballots, choices == new, telling).find_step(start, stop)
    crossed = step and step.before < 0.5 and step.after >= max(LOYAL, step.before + JUMP)
    return step if crossed else None


def cheapest_paths(losses: NDArray[np.float32], cost: float) -> NDArray[np.intp]:
    """By sitting and member: the blocs whose losses, and a cost for each move, sum to the least.

    This is Viterbi's algorithm. `losses` is by sitting, member and bloc.
    """
    totals = np.zeros(losses.shape[1:])
    leaders = np.empty(losses.shape[:2], np.intp)
    entered = np.empty(losses.shape, bool)
    for sitting, loss in enumerate(losses):
        leaders[sitting] = totals.argmin(axis=1)
        by_moving = totals.min(axis=1, keepdims=True) + cost
        entered[sitting] = by_moving < totals
        totals = np.minimum(totals, by_moving) + loss
    paths = np.empty_like(leaders)
    bloc, members = totals.argmin(axis=1), np.arange(len(totals))
    for sitting in reversed(range(len(losses))):
        paths[sitting] = bloc
        bloc = np.where(entered[sitting, members, bloc], leaders[sitting], bloc)
    return paths


def _confirm(
    ballots: Ballots, member: int, edges: list[int], losses: NDArray, others: Tally
) -> list[Stay]:
    """Drop the proposed moves that the ballots do not demand, beginning with the shortest stay."""
    lines, choices, days = line_of(others), ballots.choices[member], ballots.sitting_days
    while True:
        stays = [Stay(member, a, b, losses[a:b].sum(axis=0).argmin()) for a, b in pairwise(edges)]
        steps = [
            judge_move(ballots, choices, lines[old.bloc], lines[new.bloc], old.start, new.stop)
            for old, new in pairwise(stays)
        ]
        failed = [
            (min(old.stop - old.start, new.stop - new.start), old.stop)
            for (old, new), step in zip(pairwise(stays), steps, strict=True)
            if not step
        ]
        failed += [
            (away.stop - away.start, away.start)
            for left, away, back in zip(stays, stays[1:], stays[2:], strict=False)
            if left.bloc == back.bloc and days[away.stop] - days[away.start] < LASTING
        ]
        if not failed:
            break
        edges.remove(min(failed)[1])
    dated = [0, *sorted(step.sitting for step in steps if step), edges[-1]]
    return [
        stay._replace(start=start, stop=stop)
        for stay, (start, stop) in zip(stays, pairwise(dated), strict=True)
    ]
