"""Blocs and wings of members who stay where they are: cut too finely, settle, and merge back."""

from collections.abc import Callable
from functools import cache
from itertools import combinations

import numpy as np
from numpy.random import SeedSequence
from numpy.typing import NDArray

from hemicycle.clustering.blocs.contrasts import distance, separation, surely_differ
from hemicycle.clustering.blocs.tallies import (
    NONE,
    Ballots,
    Labels,
    Tally,
    by_size,
    line_of,
    lines_without_self,
)
from hemicycle.clustering.blocs.thresholds import OFTEN, SEPARATION
from hemicycle.clustering.compiled import kernel
from hemicycle.clustering.daa.ensemble import run_ensemble
from hemicycle.clustering.daa.graph import build_neighbourhood
from hemicycle.clustering.distances import check_size, count_differences
from hemicycle.clustering.leaks import fewer_if_small
from hemicycle.clustering.seeds import derive_seed

# These bound the effort. More of either changes little.
MAX_CUTS = 24
FEW_CUTS = 2
MAX_ROUNDS = 6

AreApart = Callable[[Ballots, Ballots], bool]
"""A test of two groups."""


def find_blocs(ballots: Ballots, seed: SeedSequence) -> Labels:
    """Each member's nearest bloc. Bloc 0 is the largest."""
    are_apart = bloc_test(ballots)
    coarse = _merge(ballots, _pieces(ballots, derive_seed(seed, "chamber")), are_apart)
    # The first cuts may all be spent on some blocs, and leave others joined.
    finer = coarse.copy()
    for bloc in range(coarse.max() + 1):
        rows = np.flatnonzero(coarse == bloc)
        own = ballots.of_members(rows)
        parts = _merge(own, _pieces(own, derive_seed(seed, bloc)), are_apart)
        finer[rows] = np.where(parts > 0, finer.max() + parts, bloc)
    return consolidate(ballots, finer, are_apart)


def find_groups(ballots: Ballots, blocs: Labels, seed: SeedSequence) -> tuple[Labels, Labels]:
    """Each member's group, and each group's bloc. A bloc's first group is its mainstream."""
    groups, bloc_of = _divide(ballots, blocs, lambda own, _: _find_wings(own, seed))
    # A small party between two blocs may have been shared out among them: let it gather.
    lines = line_of(ballots.tally(groups))
    best = _best_lines(ballots.choices, lines_without_self(ballots, groups), lines, groups)
    groups = np.where(bloc_of[best] != blocs, best, groups)
    bloc_of = _nearest_blocs(ballots, groups, bloc_of)
    return _divide(ballots, by_size(bloc_of[groups]), lambda _, rows: by_size(groups[rows]))


def _nearest_blocs(ballots: Ballots, groups: Labels, bloc_of: Labels) -> Labels:
    """A wing belongs to the bloc whose other members are nearest, wherever it was first found."""
    tallies, nearest = ballots.tally(groups, len(bloc_of)), bloc_of.copy()
    blocs = ballots.tally(bloc_of[groups], bloc_of.max() + 1)
    for wing in wings_among(bloc_of):
        own = tallies[wing]
        others = (tally - own * (bloc == bloc_of[wing]) for bloc, tally in enumerate(blocs))
        distances = np.array([distance(own, other, ballots.disagreement) for other in others])
        if not np.isnan(distances[bloc_of[wing]]):
            nearest[wing] = np.nanargmin(distances)
    return nearest


def wings_among(bloc_of: Labels) -> list[int]:
    """The groups that are not their bloc's first."""
    return np.flatnonzero(np.diff(bloc_of, prepend=NONE) == 0).tolist()


@kernel
def _best_lines(
    choices: NDArray[np.int8], own: NDArray[np.int8], lines: NDArray[np.int8], groups: Labels
) -> Labels:
    """By member: the other group whose line beats their `own` by the most ballots, if one does.

    Two lines are compared where both exist, or else a small group would lose whenever it is away.
    """
    best = groups.copy()
    for member in range(len(choices)):
        row, usual, most = choices[member], own[member], np.int32(0)
        for group in range(len(lines)):
            line, lead = lines[group], np.int32(0)
            for j in range(len(row)):
                compared = (usual[j] != NONE) & (line[j] != NONE)
                lead += np.int32(compared & (row[j] == line[j]))
                lead -= np.int32(compared & (row[j] == usual[j]))
            if lead > most and group != groups[member]:
                best[member], most = group, lead
    return best


def _divide(
    ballots: Ballots, blocs: Labels, start: Callable[[Ballots, Labels], Labels]
) -> tuple[Labels, Labels]:
    groups = np.empty_like(blocs)
    bloc_of: list[int] = []
    for bloc in range(blocs.max() + 1):
        rows = np.flatnonzero(blocs == bloc)
        own = ballots.of_members(rows).cast().contested()
        parts = consolidate(own, start(own, rows), _group_test(own))
        groups[rows] = len(bloc_of) + _mainstream_first(own, parts)
        bloc_of += [bloc] * (parts.max() + 1)
    return groups, np.array(bloc_of)


def _find_wings(bloc: Ballots, seed: SeedSequence) -> Labels:
    """Crumbs that cannot be told apart merge back even where halves can, so try those too."""
    are_apart = _group_test(bloc)
    groups = consolidate(bloc, _pieces(bloc, seed), are_apart)
    waiting = list(range(groups.max() + 1))
    for group in waiting:
        rows = np.flatnonzero(groups == group)
        own = bloc.of_members(rows).contested()
        parts = consolidate(own, _pieces(own, derive_seed(seed, group), FEW_CUTS), _group_test(own))
        if parts.any():
            waiting += [group, *range(groups.max() + 1, groups.max() + 1 + parts.max())]
            groups[rows] = np.where(parts > 0, groups.max() + parts, group)
    return groups


def _mainstream_first(bloc: Ballots, groups: Labels) -> Labels:
    """The mainstream is the group whose line is most often the bloc's, and the largest of such."""
    tallies = bloc.tally(groups)
    mainstream = (line_of(tallies) == line_of(tallies.sum(axis=0))).sum(axis=1).argmax()
    return np.where(groups == mainstream, 0, groups + (groups < mainstream))


def find_outsiders(ballots: Ballots, blocs: Labels, seed: SeedSequence) -> Labels:
    """For the members in no bloc: the groups among them that surely vote apart from every bloc."""
    outsiders = ballots.of_members(blocs == NONE)
    groups = consolidate(outsiders, _pieces(outsiders, seed), _group_test(ballots))
    others = [tally for tally in ballots.tally(blocs) if tally.any()]
    stands = np.array(
        [
            bool(others) and all(vote_apart(own, other, ballots) for other in others)
            for own in outsiders.tally(groups)
        ]
    )
    return np.where(stands[groups], groups, NONE)


def vote_apart(a: Tally, b: Tally, ballots: Ballots) -> bool:
    """Whether groups surely differ in the votes they cast. A few may be away for any reason."""
    lines = line_of(np.stack([a, b]))
    compared = ((lines != NONE) & (lines < ballots.n_votes)).all(axis=0)
    often = (lines[0] != lines[1])[compared].sum() >= OFTEN * compared.sum()
    return bool(often) and surely_differ(a[: ballots.n_votes], b[: ballots.n_votes], ballots)


def _group_test(ballots: Ballots) -> AreApart:
    return lambda a, b: surely_differ(a.total, b.total, ballots)


def bloc_test(chamber: Ballots) -> AreApart:
    differ = _group_test(chamber)
    return lambda a, b: differ(a, b) and separation(a, b, chamber) >= SEPARATION


def consolidate(ballots: Ballots, labels: Labels, are_apart: AreApart) -> Labels:
    """Merge and settle by turns, until all the groups that remain are apart."""
    labels = _merge(ballots, labels, are_apart)
    while True:
        settled = _settle(ballots, labels)
        labels = _merge(ballots, settled, are_apart)
        if labels.max() == settled.max():
            return labels


def _pieces(ballots: Ballots, seed: SeedSequence, max_cuts: int = MAX_CUTS) -> Labels:
    """The finest classes of a best-cut DAA run, settled."""
    known = ballots.choices != NONE
    n_cast = known.sum(axis=1)
    # By chance, someone who seldom voted is the nearest neighbour of many.
    regulars = np.flatnonzero(n_cast > np.median(n_cast) / 4)
    labels = np.zeros(len(ballots), np.intp)
    if len(regulars) < 4:
        return labels
    check_size(len(regulars))
    differing, compared = count_differences(ballots.choices[regulars], known[regulars])
    # One more comparison, of the usual outcome, places those who never sat together.
    matrix = (differing + differing.sum() / compared.sum()) / (compared + 1)
    np.fill_diagonal(matrix, 0)
    graph = build_neighbourhood(matrix, fewer_if_small(4, len(regulars)))
    n_cuts = min(max_cuts, len(regulars) // 3)
    family = run_ensemble(graph, seed, n_dichotomies=n_cuts, n_runs=1, split="best_cut")
    if len(family.classifications):
        labels[:] = NONE
        labels[regulars] = family.classifications[family.essential[0, -1]]
    return _settle(ballots, labels)


def _settle(ballots: Ballots, labels: Labels) -> Labels:
    """Move each member to the group that they fit best. A group of one is dissolved."""
    labels = by_size(labels)
    for _ in range(MAX_ROUNDS):
        n_groups = max((np.bincount(labels[labels != NONE]) > 1).sum(), 1)
        before, labels = labels, by_size(ballots.fit(labels)[:, :n_groups].argmax(axis=1))
        if np.array_equal(before, labels):
            break
    return labels


def _merge(ballots: Ballots, labels: Labels, are_apart: AreApart) -> Labels:
    """Again and again, join the nearest two groups that are not apart."""
    groups = [ballots.of_members(labels == group) for group in range(labels.max() + 1)]

    @cache
    def profile(group: int) -> tuple[Tally, Tally, Tally]:
        n_voters = groups[group].total.sum(axis=0)
        counted = (n_voters > 1).astype(np.float32)
        shares = groups[group].total * (counted / np.maximum(n_voters, 1))
        return counted, shares.ravel(), groups[group].disagreement

    @cache
    def remoteness(pair: tuple[int, int]) -> float:
        (in_a, shares_a, within_a), (in_b, shares_b, within_b) = map(profile, pair)
        n_shared = in_a @ in_b
        within = (within_a @ in_b + within_b @ in_a) / 2
        return float(1 - (shares_a @ shares_b + within) / n_shared) if n_shared else np.inf

    @cache
    def joinable(pair: tuple[int, int]) -> bool:
        return not are_apart(*(groups[group] for group in pair))

    while pair := next(
        filter(joinable, sorted(combinations(np.unique(labels).tolist(), 2), key=remoteness)), None
    ):
        labels = np.where(np.isin(labels, pair), len(groups), labels)
        groups.append(ballots.of_members(labels == len(groups)))
    return by_size(labels)
