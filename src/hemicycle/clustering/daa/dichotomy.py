"""The frequency minimax dichotomy: cut a graph where random traffic jams."""

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.compiled import hot_kernel, kernel
from hemicycle.clustering.daa.graph import Graph, heaviest_component, induced_subgraph
from hemicycle.clustering.daa.paths import Search, find_path, start_search
from hemicycle.clustering.daa.traffic import (
    HIGHEST,
    N_PATHS,
    Traffic,
    add_path,
    has_room,
    make_room,
    start_traffic,
)

# n equidistant points jam only after about n² / 3 paths, so the wait for a jam is bounded.
PATIENCE = 100

_NO_ROOM = -1


@kernel
def dichotomise(graph: Graph, n_paths: int, rng: np.random.Generator) -> NDArray[np.bool_]:
    """Split a graph of two or more vertices. True marks the heaviest piece that the cut leaves."""
    heaviest = heaviest_component(graph, np.ones(len(graph.ends), np.bool_))
    if not heaviest.all():
        return heaviest
    # The search breaks ties by vertex number, which must therefore mean nothing.
    shuffled = induced_subgraph(graph, _random_order(len(graph.weight), rng))
    vertex_of = np.repeat(np.arange(len(graph.weight)), shuffled.weight).astype(np.uint32)
    traffic = start_traffic(shuffled)
    search = start_search(traffic)
    jam = _NO_ROOM
    while jam == _NO_ROOM:
        traffic = make_room(traffic)
        jam = _send_paths(traffic, search, vertex_of, n_paths, rng)
    return heaviest_component(graph, traffic.frequency < jam)


@kernel
def _random_order(n: int, rng: np.random.Generator) -> NDArray[np.int64]:
    """Fisher and Yates's shuffle: `rng.permutation` takes numba many seconds to compile."""
    order = np.arange(n)
    for i in range(1, n):
        j = _below(i + 1, rng)
        order[i], order[j] = order[j], order[i]
    return order


@hot_kernel
def _send_paths(
    traffic: Traffic,
    search: Search,
    vertex_of: NDArray[np.uint32],
    n_paths: int,
    rng: np.random.Generator,
) -> int:
    """Load paths between random members until one meets the jam, and return that path's level.

    No lower level connects that path's ends, so the edges from its level up form a cut.
    """
    while has_room(traffic):
        source = target = vertex_of[0]
        while source == target:
            source = vertex_of[_below(len(vertex_of), rng)]
            target = vertex_of[_below(len(vertex_of), rng)]
        level, length = find_path(traffic, search, source, target, _below(64, rng))
        sent = traffic.totals[N_PATHS]
        if sent >= n_paths and (level == traffic.totals[HIGHEST] or sent >= PATIENCE * n_paths):
            return level
        add_path(traffic, search.path[:length])
    return _NO_ROOM


@hot_kernel
def _below(bound: int, rng: np.random.Generator) -> int:
    return int(rng.random() * bound)
