"""The graph of one level, and all of its new maximal cliques (the paper's variant 1)."""

import sys
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.compiled import kernel, lowest_bit
from hemicycle.clustering.levels.vertices import Flags, Indices, Vertices


class Cliques(NamedTuple):
    """Sets laid end to end: set i is `members[bounds[i] : bounds[i + 1]]`."""

    members: NDArray[np.int16]
    bounds: Indices

    @property
    def n_sets(self) -> int:
        return len(self.bounds) - 1

    @classmethod
    def from_flags(cls, flags: Flags) -> "Cliques":
        members = np.broadcast_to(np.arange(flags.shape[1], dtype=np.int16), flags.shape)[flags]
        return cls(members, np.append(0, np.count_nonzero(flags, axis=1).cumsum()))

    def to_flags(self, width: int) -> Flags:
        flags = np.zeros((self.n_sets, width), bool)
        flags[np.arange(self.n_sets).repeat(np.diff(self.bounds)), self.members] = True
        return flags


class LevelGraph(NamedTuple):
    """The part of a level's graph that can hold clusters which no lower level has.

    A maximal clique with no fresh pair is maximal on the lower level too, so it is not new.
    """

    near: Flags
    """Pairs of nodes within the level. The diagonal is true."""
    fresh: Flags
    """Pairs of nodes that hold two elements which were too far apart on the lower level."""
    weights: Indices
    """The number of elements in each node."""
    node_of: Indices
    """Each element's node, or -1 if it can be in no new cluster."""

    @property
    def n_edges(self) -> int:
        return (int(np.count_nonzero(self.near)) - len(self.near)) // 2

    def elements_in(self, cliques: Cliques) -> Cliques:
        """The same cliques as sets of elements, each in rising order."""
        by_node = np.argsort(self.node_of)[np.count_nonzero(self.node_of < 0) :]
        return Cliques(*_expand(*cliques, by_node, np.append(0, self.weights.cumsum())))


def level_graph(vertices: Vertices, level: float, lower_level: float = -1) -> LevelGraph:
    """Reduce the graph of the pairs within `level`, keeping every clique with a fresh pair.

    Vertices with the same neighbours lie in the same maximal cliques, so they become one node.
    On high levels that merges most of each bloc. Nodes follow the order of the vertices.
    """
    distances = vertices.distances
    near = distances <= level
    fresh = near & (distances > lower_level)
    np.fill_diagonal(fresh, fresh.diagonal() & (vertices.weights > 1))  # Twins are a pair.
    kept = np.flatnonzero(_near_a_fresh_pair(near, fresh))
    neighbours = np.packbits(near[kept].take(kept, axis=1), axis=1)
    nodes: dict[bytes, int] = {}
    node_of = np.full(len(distances), -1)
    node_of[kept] = [nodes.setdefault(row.tobytes(), len(nodes)) for row in neighbours]
    of_element = node_of[vertices.vertex_of]
    return LevelGraph(
        _between_nodes(near, node_of, len(nodes)),
        _between_nodes(fresh, node_of, len(nodes)),
        np.bincount(of_element[of_element >= 0]),
        of_element,
    )


def all_cliques(graph: LevelGraph, limit: int) -> tuple[Cliques | None, int]:
    """The new maximal cliques, and how many maximal cliques were met. Past `limit`, None."""
    import igraph  # Slow to import, and the other variants do without it.

    firsts, seconds = np.triu(graph.near, 1).nonzero()
    edges = zip(firsts.tolist(), seconds.tolist(), strict=True)
    most = min(limit + 1, sys.maxsize)
    found = igraph.GraphBase(len(graph.near), edges).maximal_cliques(max_results=most)
    if len(found) > limit:
        return None, len(found)
    sizes = np.fromiter(map(len, found), np.intp, len(found))
    nodes = np.fromiter(chain.from_iterable(found), np.int16, sizes.sum())
    return Cliques(*_keep_fresh(nodes, sizes, graph.fresh)), len(found)


@kernel
def _near_a_fresh_pair(near: Flags, fresh: Flags) -> Flags:
    """Flag the vertices near both ends of a fresh pair: only they can join it in a clique."""
    n = len(near)
    flags = np.zeros(n, np.bool_)
    for first in range(n):
        for second in range(first + 1):
            if fresh[first, second]:
                for other in range(n):
                    flags[other] |= near[first, other] & near[second, other]
        if flags.all():
            break
    return flags


@kernel
def _between_nodes(pairs: Flags, node_of: Indices, n_nodes: int) -> Flags:
    joined = np.zeros((n_nodes, n_nodes), np.bool_)
    kept = np.flatnonzero(node_of >= 0)
    for first in kept:
        row = joined[node_of[first]]
        for second in kept:
            row[node_of[second]] |= pairs[first, second]
    return joined


@kernel
def _keep_fresh(nodes: NDArray[np.int16], sizes: Indices, fresh: Flags) -> tuple[NDArray, Indices]:
    kept, bounds = np.empty_like(nodes), np.zeros(len(sizes) + 1, np.intp)
    n_kept = start = 0
    for size in sizes:
        clique = nodes[start : start + size]
        start += size
        if _holds_a_pair(clique, fresh):
            bounds[n_kept + 1] = bounds[n_kept] + size
            for position, node in enumerate(clique):
                kept[bounds[n_kept] + position] = node
            n_kept += 1
    return kept[: bounds[n_kept]], bounds[: n_kept + 1]


@kernel
def _expand(
    nodes: NDArray[np.int16], bounds: Indices, by_node: Indices, starts: Indices
) -> tuple[NDArray, Indices]:
    """Node i stands for `by_node[starts[i] : starts[i + 1]]`. A bit set does the sorting."""
    n_elements = 0
    for node in nodes:
        n_elements += starts[node + 1] - starts[node]
    elements, new_bounds = np.empty(n_elements, np.int16), np.zeros_like(bounds)
    words, one = np.zeros(by_node.max() // 64 + 1, np.uint64), np.uint64(1)
    filled = 0
    for clique in range(len(bounds) - 1):
        for i in range(bounds[clique], bounds[clique + 1]):
            for j in range(starts[nodes[i]], starts[nodes[i] + 1]):
                words[by_node[j] >> 6] |= one << np.uint64(by_node[j] & 63)
        for word in range(len(words)):
            while words[word]:
                elements[filled] = 64 * word + lowest_bit(words[word])
                words[word] &= words[word] - one
                filled += 1
        new_bounds[clique + 1] = filled
    return elements, new_bounds


@kernel
def _holds_a_pair(clique: NDArray[np.int16], pairs: Flags) -> bool:
    for position, first in enumerate(clique):
        for second in clique[position:]:
            if pairs[first, second]:
                return True
    return False
