from itertools import combinations, count, pairwise

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.datasets import make_blobs

from benchmarks.textbook import textbook_dichotomy, textbook_ensemble
from hemicycle.clustering.daa.cuts import MAX_EDGES
from hemicycle.clustering.daa.ensemble import run_ensemble
from hemicycle.clustering.daa.graph import Graph, build_neighbourhood
from hemicycle.clustering.daa.large_graphs import jam_large_graph
from hemicycle.clustering.daa.runs import divide
from hemicycle.clustering.daa.small_graphs import MAX_VERTICES, jam_small_graph
from hemicycle.clustering.daa.trips import PATIENCE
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


def dichotomise(graph, n_paths, rng):
    """The side with more members, from a run of one step."""
    side = divide(graph, 1, n_paths, False, rng)[0] == 0
    return side if 2 * graph.weight[side].sum() >= graph.weight.sum() else ~side


def plain_path(neighbours, source, target, pivot):
    """Breadth first from both ends, growing the narrower. None if the two are not connected."""
    sides = [[{source}], [{target}]]
    while not sides[0][-1] & sides[1][-1]:
        layers = sides[len(sides[1][-1]) < len(sides[0][-1])]
        layers.append(set().union(*map(neighbours, layers[-1])).difference(*layers))
        if not layers[-1]:
            return None

    def pick(vertices):
        return min(vertices, key=lambda vertex: ((vertex - pivot) % 64, vertex))

    path = [pick(sides[0][-1] & sides[1][-1])]
    for layers in sides:
        path.reverse()
        for layer in reversed(layers[:-1]):
            path.append(pick(neighbours(path[-1]) & layer))
    return path


def plain_jam(graph, vertex_of, n_paths, rng):
    """Try each level from 0 up, so that every path is minimax. Nothing is remembered."""
    edges = [{} for _ in graph.weight]
    for edge, (u, v) in enumerate(graph.ends.tolist()):
        edges[u][v] = edges[v][u] = edge
    load = np.zeros(len(graph.ends), int)
    for sent in count():
        source = target = 0
        while source == target:
            source, target = (int(vertex_of[int(rng.random() * len(vertex_of))]) for _ in "st")
        pivot, frequency = int(rng.random() * 64), (load // graph.multiplicity).tolist()
        for level in sorted(set(frequency)):

            def neighbours(u, level=level, frequency=frequency):
                return {v for v, edge in edges[u].items() if frequency[edge] <= level}

            if path := plain_path(neighbours, source, target, pivot):
                break
        jammed = level == np.ceil(load / graph.multiplicity).max()
        if sent >= n_paths and (jammed or sent >= PATIENCE * n_paths):
            break
        load[[edges[u][v] for u, v in pairwise(path)]] += 1
    return [value < level for value in frequency]


def check_against_plain_version(graph, n_paths):
    vertex_of = np.repeat(np.arange(len(graph.weight), dtype=np.uint32), graph.weight)
    jams = [plain_jam, jam_large_graph] + [jam_small_graph] * (len(graph.weight) <= MAX_VERTICES)
    streams = [np.random.default_rng(0) for _ in jams]
    expected, *found = (
        (list(jam(graph, vertex_of, n_paths, rng)), rng.random())
        for jam, rng in zip(jams, streams, strict=True)
    )
    assert found == [expected] * len(found)


@pytest.mark.parametrize(
    ("n", "n_extra"),
    [(2, 0), (5, 2), (12, 3), (12, 40), (64, 100), (65, 10), (256, 500), (300, 700), (400, 0)],
)
def test_the_jam_is_that_of_a_plain_version(n, n_extra):
    check_against_plain_version(random_graph(np.random.default_rng(n), n, n_extra), 300)


def test_traffic_can_outgrow_its_first_levels():
    check_against_plain_version(make_graph(3, [(0, 1), (1, 2)]), 3500)


def test_a_cut_may_be_too_wide_to_remember():
    leaves = range(1, MAX_EDGES + 20)
    ends = [(0, leaf) for leaf in leaves] + list(pairwise(leaves))
    multiplicity = [1] * len(leaves) + [50] * (len(leaves) - 1)
    graph = make_graph(len(leaves) + 1, ends, [300] + [1] * len(leaves), multiplicity)
    check_against_plain_version(graph, 700)


@pytest.mark.parametrize("seed", range(30))
def test_small_graphs_jam_as_large_ones_do(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(2, MAX_VERTICES + 1))
    graph = random_graph(rng, n, int(rng.integers(4 * n)))
    vertex_of = np.repeat(np.arange(n, dtype=np.uint32), graph.weight)
    small, large = (
        jam(graph, vertex_of, 2000, np.random.default_rng(seed)).tolist()
        for jam in (jam_small_graph, jam_large_graph)
    )
    assert small == large


@pytest.mark.parametrize("seed", range(40))
def test_a_dichotomy_has_two_parts_and_one_is_connected(seed):
    rng = np.random.default_rng(seed)
    n = int(rng.integers(2, 80))
    graph = random_graph(rng, n, int(rng.integers(3 * n)), connected=seed % 4 > 0)
    side = dichotomise(graph, int(rng.choice([1, 20, 1000])), rng)
    assert 0 < side.sum() < n
    within = graph.ends[side[graph.ends[:, 0]] == side[graph.ends[:, 1]]]
    _, component = connected_components(
        coo_array((np.ones(len(within)), tuple(within.T)), (n, n)), directed=False
    )
    assert 1 in (len(set(component[side])), len(set(component[~side])))


def test_equidistant_points_are_cut_although_traffic_hardly_jams():
    graph = make_graph(300, list(combinations(range(300), 2)))
    assert 0 < dichotomise(graph, 100, np.random.default_rng(0)).sum() < 300


def test_of_a_disconnected_graph_the_heaviest_component_is_one_part():
    graph = make_graph(6, [(0, 1), (1, 2), (3, 4)], weight=[1, 1, 1, 2, 2, 1])
    assert divide(graph, 1, 10, False, np.random.default_rng(0)).tolist() == [[0, 0, 0, 1, 1, 0]]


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
