from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy.spatial.distance import cdist

from hemicycle.clustering.daa.graph import build_neighbourhood
from hemicycle.clustering.distances import MAX_ROWS, dissimilarities, find_twins
from hemicycle.errors import HemicycleError

votes = arrays(
    np.int8, array_shapes(min_dims=2, max_dims=2, max_side=14), elements=st.integers(-1, 1)
)


@given(votes)
def test_euclidean_and_hamming_equal_scipys_exactly(rows):
    assert np.array_equal(dissimilarities(rows, "euclidean"), cdist(rows, rows))
    assert np.array_equal(dissimilarities(rows, "hamming"), (rows[:, None] != rows).sum(axis=2))


@pytest.mark.parametrize("scale", [0.1, 1, 5000, 1e9])
def test_large_and_fractional_values_lose_nothing(scale):
    rows = np.random.default_rng(0).integers(0, 50, (20, 6)) * scale + scale * 1000
    assert np.allclose(dissimilarities(rows, "euclidean"), cdist(rows, rows), rtol=1e-12)
    assert np.array_equal(dissimilarities(rows, "hamming"), (rows[:, None] != rows).sum(axis=2))


def test_disagreement_counts_what_both_cast_and_strangers_get_the_largest_value():
    rows = np.array([[1, 1, 1, 0], [1, -1, 0, 0], [0, 0, 0, 1]])
    cast = np.array([[1, 1, 1, 0], [1, 1, 1, 0], [0, 0, 0, 1]], bool)
    assert np.array_equal(dissimilarities(rows, "disagreement", cast), 2 / 3 * (1 - np.eye(3)))


def test_distance_zero_does_not_make_twins_unless_whole_rows_agree():
    matrix = np.array([[0, 0, 0, 1], [0, 0, 0, 2], [0, -0.0, 0, 1], [1, 2, 1, 0]])
    assert find_twins(matrix)[1].tolist() == [0, 1, 0, 2]


def test_too_many_rows_are_refused():
    with pytest.raises(HemicycleError, match="limit is 10,000"):
        dissimilarities(np.zeros((MAX_ROWS + 1, 1)), "euclidean")


def plain_edges(matrix, n_neighbors):
    """Neighbours among members, then Kruskal's links, then twins merged."""
    n = len(matrix)
    distinct = list(dict.fromkeys(map(tuple, matrix)))
    vertex = [distinct.index(tuple(row)) for row in matrix]
    graph = nx.empty_graph(n)
    for i in range(n):
        others = sorted(np.delete(matrix[i], i))[:n_neighbors]
        graph.add_edges_from((i, j) for j in range(n) if j != i and matrix[i, j] <= others[-1])
    for i, j in sorted(combinations(range(n), 2), key=lambda pair: (matrix[pair], pair)):
        if not nx.has_path(graph, i, j):
            graph.add_edge(i, j)
    pairs = (tuple(sorted((vertex[i], vertex[j]))) for i, j in graph.edges)
    return Counter(pair for pair in pairs if pair[0] != pair[1]), vertex


@pytest.mark.parametrize("seed", range(30))
def test_the_graph_equals_a_plain_construction(seed):
    rng = np.random.default_rng(seed)
    rows = rng.integers(0, 2, (30, 3)) + 3 * rng.integers(0, 2, (30, 1)) * rng.integers(0, 2, 3)
    rows[: seed % 8] = rows[0]
    matrix, n_neighbors = dissimilarities(rows, "euclidean"), 1 + seed % 4
    graph, vertex_of, _ = build_neighbourhood(matrix, n_neighbors)
    edges, vertex = plain_edges(matrix, n_neighbors)
    assert vertex_of.tolist() == vertex
    assert graph.weight.tolist() == np.bincount(vertex).tolist()
    assert dict(zip(map(tuple, graph.ends.tolist()), graph.multiplicity, strict=True)) == edges


def test_links_can_be_left_out():
    matrix = dissimilarities(np.repeat([[0], [1]], 5, axis=0), "euclidean")
    assert len(build_neighbourhood(matrix).graph.ends) == 1
    assert len(build_neighbourhood(matrix, connect=False).graph.ends) == 0
