from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from hemicycle.clustering.daa.ensemble import run_ensemble
from hemicycle.clustering.daa.graph import build_neighbourhood
from hemicycle.clustering.daa.runs import agglomerate, divide
from hemicycle.clustering.distances import dissimilarities
from hemicycle.clustering.partitions import adjusted_rand, adjusted_rand_matrix

SEED = np.random.SeedSequence(0)


def noise(seed, shape=(60, 7)):
    matrix = dissimilarities(np.random.default_rng(seed).integers(0, 2, shape), "hamming")
    return matrix, build_neighbourhood(matrix)


def as_sets(labels):
    return frozenset(frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels))


@pytest.mark.parametrize("seed", range(8))
def test_each_step_splits_the_class_with_the_most_members(seed):
    graph = noise(seed)[1].graph
    before = as_sets(np.zeros(len(graph.weight)))
    for labels in divide(graph, 10, 200, False, np.random.default_rng(seed)):
        after = as_sets(labels)
        (split,) = before - after
        assert len(after) == len(before) + 1
        assert frozenset().union(*after - before) == split
        members = {part: graph.weight[list(part)].sum() for part in before if len(part) > 1}
        assert members[split] == max(members.values())
        before = after


@pytest.mark.parametrize("seed", range(8))
def test_merging_equals_a_plain_version(seed):
    matrix, neighbourhood = noise(seed)
    graph, vertex_of, _ = neighbourhood
    edges = np.zeros((len(graph.weight),) * 2)
    edges[tuple(graph.ends.T)] = graph.multiplicity
    edges += edges.T

    def remoteness(pair):
        a, b = (np.isin(vertex_of, list(part)) for part in pair)
        return -edges[np.ix_(*map(list, pair))].sum(), matrix[np.ix_(a, b)].mean()

    essential = divide(graph, 10, 200, False, np.random.default_rng(seed))
    expected = []
    for classes in map(as_sets, essential):
        while len(classes) > 1:
            expected.append(classes)
            a, b = min(combinations(sorted(classes, key=min), 2), key=remoteness)
            classes = classes - {a, b} | {a | b}
    assert len(expected) == 55
    assert list(map(as_sets, agglomerate(neighbourhood, essential))) == expected


def test_the_family_counts_classifications_up_to_renaming():
    family = run_ensemble(noise(0)[1], SEED)
    assert len(set(map(as_sets, family.classifications))) == len(family.classifications)
    assert family.counts.sum() == 550
    assert family.counts.tolist() == sorted(family.counts, reverse=True)
    assert family.complexity() == len(family.classifications) / 550
    assert (family.n_classes[family.essential] == np.arange(2, 12)).all()


def test_a_large_ensemble_contains_every_smaller_one():
    neighbourhood = noise(1)[1]
    small = run_ensemble(neighbourhood, SEED, n_dichotomies=4, n_runs=6)
    assert run_ensemble(neighbourhood, SEED).complexity(4, 6) == small.complexity()


def test_seed_error_is_near_the_spread_over_seeds():
    neighbourhood = noise(2, (80, 12))[1]
    families = [run_ensemble(neighbourhood, np.random.SeedSequence(seed)) for seed in range(25)]
    spread = np.std([family.complexity() for family in families], ddof=1)
    assert 0.6 < np.mean([family.seed_error() for family in families]) / spread < 1.6


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(-2, 5)), min_size=1, max_size=30))
def test_adjusted_rand_equals_scikit_learns(pairs):
    first, second = zip(*pairs, strict=True)
    assert adjusted_rand(first, second) == pytest.approx(adjusted_rand_score(first, second))


@pytest.mark.parametrize("seed", range(5))
def test_adjusted_rand_of_many_rows_equals_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    first = rng.integers(5, size=(3, 60))
    second = rng.integers(3, size=(4, 8))[:, rng.integers(8, size=60)]  # unions of eight classes
    expected = [[adjusted_rand_score(one, other) for other in second] for one in first]
    assert adjusted_rand_matrix(first, second) == pytest.approx(np.array(expected))
