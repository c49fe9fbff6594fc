import re
import sys
from itertools import combinations

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from hemicycle.clustering.levels import level_pattern
from hemicycle.errors import HemicycleError


def as_in_paper(sets_by_level):
    return {
        level: " ".join("".join(str(i + 1) for i in members) for members in sets)
        for level, sets in sets_by_level.items()
    }


def brute_force_clusters(distances, levels):
    n = len(distances)
    subsets = [s for size in range(2, n + 1) for s in combinations(range(n), size)]
    diameters = {s: distances[np.ix_(s, s)].max() for s in subsets}
    listed, pattern = set(), {}
    for level in levels:
        fitting = [set(s) for s in subsets if diameters[s] <= level]
        maximal = {tuple(sorted(s)) for s in fitting if not any(s < other for other in fitting)}
        if maximal - listed:
            pattern[level] = sorted(maximal - listed)
        listed |= maximal
    return pattern


def noise(n_elements, n_properties, seed=0):
    return np.random.default_rng(seed).integers(2, size=(n_elements, n_properties))


def test_paper_matrix_and_pairs(paper_rows):
    pattern = level_pattern(paper_rows)
    printed = "04614422 40252264 62072264 15705513 42250242 42252064 26614602 24432420"
    assert pattern.distances.tolist() == [list(map(int, row)) for row in printed.split()]
    assert as_in_paper(pattern.pairs) == {
        1: "14 47",
        2: "17 18 23 25 26 35 36 56 58 78",
        3: "48",
        4: "12 15 16 28 38 57 68",
        5: "24 45 46",
        6: "13 27 37 67",
        7: "34",
    }


def test_paper_pattern(paper_rows):
    assert as_in_paper(level_pattern(paper_rows).clusters) == {
        1: "14 47",
        2: "147 178 2356 58",
        3: "1478",
        4: "12568 1578 23568",
        5: "124568 14578",
        6: "1235678 1245678",
        7: "12345678",
    }


def test_variant_1_agrees_with_brute_force(small_input):
    pattern = level_pattern(**small_input)
    assert pattern.clusters == brute_force_clusters(pattern.distances, np.unique(pattern.distances))


def test_variant_5_agrees_with_brute_force(small_input):
    pattern = level_pattern(**small_input, variant=5, levels=[2.7, 1, 1, 5])
    assert pattern.clusters == brute_force_clusters(pattern.distances, [1, 2.7, 5])


def test_variant_1_agrees_with_networkx_on_a_larger_input():
    pattern = level_pattern(noise(40, 9))
    listed = set()
    for level in range(10):
        cliques = nx.find_cliques(nx.from_numpy_array(pattern.distances <= level))
        new = {tuple(sorted(clique)) for clique in cliques if len(clique) > 1} - listed
        assert pattern.clusters.get(level, []) == sorted(new)
        listed |= new


@pytest.mark.parametrize("levels", [None, [3, 6]])
@pytest.mark.parametrize(("n_properties", "seed"), [(6, 0), (8, 1), (14, 2), (20, 3)])
def test_thinner_variants_keep_the_papers_bounds(n_properties, seed, levels):
    rows = noise(28, n_properties, seed)
    exact, *thinner = (level_pattern(rows, variant=v, levels=levels).clusters for v in (1, 2, 3, 4))
    for level, clusters in exact.items():
        second, third, fourth = (pattern[level] for pattern in thinner)
        assert set(third) | set(fourth) <= set(second) <= set(clusters)
        # Each cluster of variant 2 can be given an initial element of its own.
        holds = csr_array([np.isin(range(len(rows)), cluster) for cluster in second])
        assert (maximum_bipartite_matching(holds, "column") >= 0).all()
        assert all(set(c).difference(*third[:i]) for i, c in enumerate(third))
        assert all(len(set(c) & set().union(*fourth[:i])) <= 1 for i, c in enumerate(fourth))


@pytest.mark.parametrize("variant", [1, 2, 3, 4])
def test_planted_groups_are_found(variant):
    rows = np.repeat(noise(3, 60), 10, axis=0)
    rows[np.arange(30), np.arange(30)] ^= 1
    found = level_pattern(rows, variant=variant).clusters[2]
    assert sorted(found) == [tuple(range(start, start + 10)) for start in (0, 10, 20)]


@pytest.mark.parametrize("variant", [1, 2, 3, 4])
def test_shuffling_rows_changes_nothing(variant):
    rows, order = noise(30, 8), np.random.default_rng(1).permutation(30)

    def outcome(pattern, names):
        sets = [*pattern.clusters.values(), pattern.best_tree.clusters]
        return [{frozenset(names[list(members)]) for members in family} for family in sets]

    shuffled = outcome(level_pattern(rows[order], variant=variant), order)
    assert shuffled == outcome(level_pattern(rows, variant=variant), np.arange(30))


@pytest.mark.parametrize(
    "form",
    [
        list,
        lambda rows: np.array(rows, float),
        lambda rows: pd.DataFrame(rows).astype("Int64"),
        lambda rows: np.ma.masked_invalid(np.array(rows, float)),
    ],
)
def test_missing_entries_are_left_out_and_the_count_rescaled(form):
    rows = [[1, 0, 1, None], [1, 1, 1, 0], [None, None, None, 5]]
    assert level_pattern(form(rows)).pairs == {4 / 3: [(0, 1)], 4: [(0, 2), (1, 2)]}


def test_rows_with_nothing_in_common_are_not_twins():
    assert level_pattern([[1, None], [None, 1]]).clusters == {2: [(0, 1)]}


def test_many_twins_cost_nothing():
    clusters = level_pattern(np.tile([[0, 0], [0, 1]], (500, 1))).clusters
    evens, odds = tuple(range(0, 1000, 2)), tuple(range(1, 1000, 2))
    assert clusters == {0: [evens, odds], 1: [tuple(range(1000))]}


def test_exponentially_many_clusters_are_refused_but_can_be_thinned():
    distances = np.kron(np.eye(60), [[0, 1], [1, 0]]) + 1 - np.eye(120)  # 2**60 cliques on level 1
    with pytest.raises(HemicycleError, match=r"on level 1\..*variant 2, 3 or 4 on all"):
        level_pattern(distances, metric="precomputed", max_clusters=2000)
    clusters = level_pattern(distances, metric="precomputed", variant=2).clusters
    assert {len(cluster) for cluster in clusters[1]} == {60}


def test_the_remedies_in_a_refusal_work():
    rows = noise(40, 30)
    with pytest.raises(HemicycleError) as refusal:
        level_pattern(rows, max_clusters=300)
    top, n_levels = map(int, re.search(r"to (\d+),.*any (\d+) levels", str(refusal.value)).groups())
    assert top in level_pattern(rows, levels=range(top + 1), max_clusters=300).clusters
    thinned = level_pattern(rows, variant=2, levels=range(12, 12 + n_levels), max_clusters=300)
    assert len(thinned.clusters) == n_levels
    with pytest.raises(HemicycleError):
        level_pattern(rows, levels=range(top + 2), max_clusters=300)


@pytest.mark.parametrize("limit", [sys.maxsize, np.int32(300_000)])
def test_a_generous_limit_does_not_overflow(paper_rows, limit):
    expected = level_pattern(paper_rows).clusters
    assert level_pattern(paper_rows, max_clusters=limit).clusters == expected


def test_a_table_need_not_be_of_pandas(paper_rows):
    class Table(list):
        def to_numpy(self):  # As xarray's, it takes no options.
            return np.array(self)

    assert level_pattern(Table(paper_rows)).clusters == level_pattern(paper_rows).clusters


def test_too_many_levels_are_refused():
    points = np.random.default_rng(0).random(400)
    with pytest.raises(HemicycleError, match="Choose some of the levels"):
        level_pattern(abs(points - points[:, None]), metric="precomputed")


@pytest.mark.parametrize(
    ("X", "options", "message"),
    [
        ([], {}, "a row for each element"),
        ([[1, 0], [1]], {}, "all of one length"),
        ([["yes"]], {}, "rows of numbers"),
        ([[1, 0.5]], {}, r"X\[0, 1\] is 0.5.*precomputed"),
        ([[1, np.inf]], {}, "whole numbers"),
        ([[1], [None]], {}, "Row 1 of X has no known entry"),
        ([[0, 1]], {"metric": "precomputed"}, "square"),
        ([[0, 1], [2, 0]], {"metric": "precomputed"}, "symmetric"),
        ([[1, 1], [1, 1]], {"metric": "precomputed"}, "diagonal"),
        ([[0, -1], [-1, 0]], {"metric": "precomputed"}, "finite and >= 0"),
        ([[0]], {"metric": "cosine"}, "metric"),
        ([[0]], {"variant": 6}, "variant"),
        ([[0]], {"variant": 5}, "which levels"),
        ([[0]], {"levels": [-1]}, "levels"),
        ([[0]], {"levels": 3}, "list of numbers"),
        ([[0]], {"max_clusters": 0}, "positive"),
    ],
)
def test_bad_input_is_named(X, options, message):
    with pytest.raises(HemicycleError, match=message):
        level_pattern(X, **options)
