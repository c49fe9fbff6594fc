from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.datasets import make_blobs

from benchmarks.textbook import textbook_dichotomy, textbook_ensemble
from hemicycle.clustering.daa.cuts import MAX_EDGES, floor_between, no_cuts, remember_cut
from hemicycle.clustering.daa.dichotomy import dichotomise
from hemicycle.clustering.daa.ensemble import run_ensemble
from hemicycle.clustering.daa.graph import Graph, build_neighbourhood
from hemicycle.clustering.daa.paths import find_path, start_search
from hemicycle.clustering.daa.traffic import HIGHEST, add_path, make_room, start_traffic
from hemicycle.clustering.distances import dissimilarities


def make_graph(n, ends, weight=None, multiplicity=None):
    ends = np.array(ends, np.int64).reshape(-1, 2)
    weight = np.ones(n, np.int64) if weight is None else np.array(weight, np.int64)
    multiplicity = np.ones(len(ends), np.int64) if multiplicity is None else multiplicity
    return Graph(weight, ends, np.array(multiplicity, np.int64))


def random_graph(rng, n, n_extra, connected=True):
    ends = {(int(rng.integers(v)), v) for v in range(1, n)} if connected else set()
    ends |= {tuple(sorted(rng.choice(n, 2, replace=False).tolist())) for _ in range(n_extra)}
    return make_graph(n, sorted(ends), rng.integers(1, 5, n), rng.choice([1, 1, 2, 3], len(ends)))


def decomposition(graph, side):
    crossing = graph.multiplicity[side[graph.ends[:, 0]] != side[graph.ends[:, 1]]].sum()
    return graph.weight[side].sum() * graph.weight[~side].sum() / crossing


def bottleneck_by_relaxation(graph, frequency, source):
    """Bellman and Ford's algorithm, with the maximum in place of the sum."""
    best = np.full(len(graph.weight), 10**9)
    best[source] = 0
    while True:
        before = best.copy()
        for tails, heads in (graph.ends.T, graph.ends.T[::-1]):
            np.minimum.at(best, heads, np.maximum(best[tails], frequency))
        if np.array_equal(before, best):
            return best


@pytest.mark.parametrize(
    ("n", "n_extra"),
    [(2, 0), (5, 2), (12, 3), (12, 40), (64, 100), (65, 10), (256, 500), (300, 700), (400, 0)],
)
def test_every_path_is_minimax(n, n_extra):
    rng = np.random.default_rng(n + n_extra)
    graph = random_graph(rng, n, n_extra)
    edge_between = {frozenset(pair): edge for edge, pair in enumerate(graph.ends.tolist())}
    load = np.zeros(len(graph.ends), int)
    traffic = start_traffic(graph)
    search = start_search(traffic)
    for _ in range(500):
        source, target = rng.choice(n, 2, replace=False).astype(np.uint32)
        traffic = make_room(traffic)
        level, length = find_path(traffic, search, source, target, int(rng.integers(64)))
        path = search.path[:length]
        edges = [edge_between[frozenset(step)] for step in pairwise(path.tolist())]
        frequency = load // graph.multiplicity
        assert (path[0], path[-1], len(set(path))) == (source, target, length)
        best = bottleneck_by_relaxation(graph, frequency, source)[target]
        assert frequency[edges].max() == level == best
        add_path(traffic, path)
        load[edges] += 1
        assert traffic.totals[HIGHEST] == np.ceil(load / graph.multiplicity).max()


@pytest.mark.parametrize(("n_leaves", "floor"), [(MAX_EDGES, 2), (MAX_EDGES + 1, 0)])
def test_a_cut_gives_a_floor_unless_it_is_too_wide_to_remember(n_leaves, floor):
    star = make_graph(n_leaves + 1, [(0, leaf + 1) for leaf in range(n_leaves)])
    traffic, cuts = start_traffic(star), no_cuts(n_leaves + 1)
    centre = np.zeros(traffic.bitsets.shape[1], np.uint64)
    centre[0] = 1
    remember_cut(traffic, cuts, centre)
    for edge in np.tile(star.ends, (2, 1)).astype(np.uint32):
        add_path(traffic, edge)
    assert floor_between(traffic, cuts, 0, 1) == floor
    assert floor_between(traffic, cuts, 1, 2) == 0


@pytest.mark.parametrize("seed", range(40))
def test_a_dichotomy_has_two_parts_and_the_first_is_connected(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(2, 80))
    graph = random_graph(rng, n, int(rng.integers(3 * n)), connected=seed % 4 > 0)
    side = dichotomise(graph, int(rng.choice([1, 20, 1000])), rng)
    assert 0 < side.sum() < n
    inside = graph.ends[side[graph.ends].all(axis=1)]
    _, component = connected_components(
        coo_array((np.ones(len(inside)), tuple(inside.T)), (n, n)), directed=False
    )
    assert len(set(component[side])) == 1


def test_equidistant_points_are_cut_although_traffic_hardly_jams():
    graph = make_graph(300, list(combinations(range(300), 2)))
    assert 0 < dichotomise(graph, 100, np.random.default_rng(0)).sum() < 300


def test_of_a_disconnected_graph_the_heaviest_component_is_one_part():
    graph = make_graph(6, [(0, 1), (1, 2), (3, 4)], weight=[1, 1, 1, 2, 2, 1])
    assert np.flatnonzero(dichotomise(graph, 10, np.random.default_rng(0))).tolist() == [3, 4]


@pytest.mark.parametrize("seed", range(12))
def test_a_clear_best_cut_is_the_exhaustive_optimum(seed):
    rng = np.random.default_rng(seed)
    first, n = int(rng.integers(5, 7)), 12
    ends = [*combinations(range(first), 2), *combinations(range(first, n), 2)]
    ends += [(i, n - 1 - i) for i in range(1 + seed % 2)]
    graph = make_graph(n, rng.permutation(n)[np.array(ends)])
    sides = ((code >> np.arange(n) & 1).astype(bool) for code in range(1, 2 ** (n - 1)))
    optimum = max(decomposition(graph, side) for side in sides)
    assert decomposition(graph, dichotomise(graph, 1000, rng)) == optimum


def test_parallel_edges_share_their_load():
    rng = np.random.default_rng(0)
    chain = [(0, 1), (1, 2), (2, 3)]
    assert dichotomise(make_graph(4, chain), 1000, rng).sum() == 2
    assert dichotomise(make_graph(4, chain, multiplicity=[3, 3, 1]), 1000, rng).sum() == 3


def test_members_are_drawn_rather_than_vertices():
    graph = make_graph(4, [(0, 1), (1, 2), (2, 3)], weight=[20, 10, 10, 1])
    side = dichotomise(graph, 5000, np.random.default_rng(0))
    assert side.tolist() == [False, True, True, True]


@pytest.mark.parametrize(("n_features", "spread"), [(2, 3.0), (5, 6.0), (20, 30.0)])
def test_cuts_are_as_good_as_the_textbooks(n_features, spread):
    points, _ = make_blobs(200, n_features=n_features, cluster_std=spread, random_state=1)
    graph = build_neighbourhood(dissimilarities(points, "euclidean")).graph
    rng = np.random.default_rng(0)
    ours, textbook = (
        np.mean([decomposition(graph, cut(graph, 1000, rng)) for _ in range(40)])
        for cut in (dichotomise, textbook_dichotomy)
    )
    assert ours >= 0.93 * textbook


def test_complexity_agrees_with_the_textbook():
    differences = []
    for seed in range(6):
        points, _ = make_blobs(120, n_features=6, centers=4, cluster_std=4, random_state=seed)
        neighbourhood = build_neighbourhood(dissimilarities(points, "euclidean"))
        ours = run_ensemble(neighbourhood, np.random.SeedSequence(seed)).complexity()
        differences.append(ours - textbook_ensemble(points, seed).complexity())
    assert abs(np.mean(differences)) < 0.04
