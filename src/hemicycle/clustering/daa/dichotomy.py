"""The frequency minimax dichotomy: cut a graph where random traffic jams."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from hemicycle.clustering.compiled import inlined
from hemicycle.clustering.daa.graph import Graph, heaviest_component, induced_subgraph
from hemicycle.clustering.daa.large_graphs import jam_large_graph
from hemicycle.clustering.daa.small_graphs import MAX_VERTICES, jam_small_graph
from hemicycle.clustering.daa.trips import draw_below


# Pasted into `divide`: compiled apart, all that it calls would be optimised once more.
@njit(inline="always")
def dichotomise(graph: Graph, n_paths: int, rng: np.random.Generator) -> NDArray[np.bool_]:
    """Split a graph of two or more vertices. True marks the heaviest piece that the cut leaves."""
    heaviest = heaviest_component(graph, np.ones(len(graph.ends), np.bool_))
    if not heaviest.all():
        return heaviest
    # The search breaks ties by vertex number, which must therefore mean nothing.
    shuffled = induced_subgraph(graph, _random_order(len(graph.weight), rng))
    vertex_of = _vertex_of_each_member(shuffled.weight)
    if len(graph.weight) <= MAX_VERTICES:
        return heaviest_component(graph, jam_small_graph(shuffled, vertex_of, n_paths, rng))
    return heaviest_component(graph, jam_large_graph(shuffled, vertex_of, n_paths, rng))


@inlined
def _random_order(n: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Fisher and Yates's shuffle: `rng.permutation` takes numba many seconds to compile."""
    order = np.arange(n)
    for i in range(1, n):
        j = draw_below(i + 1, rng)
        order[i], order[j] = order[j], order[i]
    return order


@inlined
def _vertex_of_each_member(weights: NDArray[np.int64]) -> NDArray[np.uint32]:
    vertex_of = np.empty(weights.sum(), np.uint32)
    member = 0
    for vertex, weight in enumerate(weights):
        for _ in range(weight):
            vertex_of[member] = vertex
            member += 1
    return vertex_of
