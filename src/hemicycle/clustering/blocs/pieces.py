"""How any groups are found: cut too finely, settle, and merge back what is not apart."""

from collections.abc import Callable
from functools import cache
from itertools import combinations

import numpy as np
from numpy.random import SeedSequence

from hemicycle.clustering.blocs.contrasts import surely_differ
from hemicycle.clustering.blocs.tallies import NONE, Ballots, Labels, Tally, by_size
from hemicycle.clustering.daa.ensemble import run_ensemble
from hemicycle.clustering.daa.graph import build_neighbourhood
from hemicycle.clustering.distances import check_size, count_differences
from hemicycle.clustering.leaks import fewer_if_small

# These bound the effort. More of either changes little.
MAX_CUTS = 24
MAX_ROUNDS = 6

AreApart = Callable[[Ballots, Ballots], bool]
"""A test of two groups."""


def group_test(ballots: Ballots) -> AreApart:
    """That two groups of these ballots surely differ, by however little."""
    return lambda a, b: surely_differ(a.total, b.total, ballots)


def cut_into_pieces(ballots: Ballots, seed: SeedSequence, max_cuts: int = MAX_CUTS) -> Labels:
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


def consolidate(ballots: Ballots, labels: Labels, are_apart: AreApart) -> Labels:
    """Merge and settle by turns, until all the groups that remain are apart."""
    labels = merge(ballots, labels, are_apart)
    while True:
        settled = _settle(ballots, labels)
        labels = merge(ballots, settled, are_apart)
        if labels.max() == settled.max():
            return labels


def _settle(ballots: Ballots, labels: Labels) -> Labels:
    """Move each member to the group that they fit best. A group of one is dissolved."""
    labels = by_size(labels)
    for _ in range(MAX_ROUNDS):
        n_groups = max((np.bincount(labels[labels != NONE]) > 1).sum(), 1)
        before, labels = labels, by_size(ballots.fit(labels)[:, :n_groups].argmax(axis=1))
        if np.array_equal(before, labels):
            break
    return labels


def merge(ballots: Ballots, labels: Labels, are_apart: AreApart) -> Labels:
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
