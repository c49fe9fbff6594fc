"""The neighbourhood graph on which the DAA works."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.compiled import inlined, kernel
from hemicycle.clustering.distances import find_twins


class Graph(NamedTuple):
    """An undirected graph in which a vertex stands for a set of twins."""

    weight: NDArray[np.int64]
    """How many members each vertex stands for."""
    ends: NDArray[np.int64]
    """One row for each edge: its two vertices."""
    multiplicity: NDArray[np.int64]
    """How many parallel edges each edge stands for."""


class Neighbourhood(NamedTuple):
    """A graph, with what ties it to the dissimilarity matrix that it came from."""

    graph: Graph
    vertex_of: NDArray[np.intp]
    """Each member's vertex."""
    distance: NDArray[np.int32]
    """Between vertices, in fixed point, so that a sum does not depend on its order."""


def build_neighbourhood(
    matrix: NDArray[np.float64], n_neighbors: int = 4, connect: bool = True
) -> Neighbourhood:
    """Join each member to its nearest and to all tied with the last of them, then merge twins.

    With `connect`, the shortest links that make the graph connected are added, one edge each.
    Vertices follow the order of the matrix's rows, and so do all remaining ties.
    """
    matrix = np.ascontiguousarray(matrix, np.float64)
    firsts, vertex_of = find_twins(matrix)
    weight = np.bincount(vertex_of).astype(np.int64)
    reach = _reach(matrix, firsts, min(n_neighbors, len(matrix) - 1))
    # In fixed point, scaled by a power of two, which keeps whole numbers exact.
    scale = np.ldexp(1.0, min(30 - np.frexp(matrix.max())[1], 1000))
    adjacent, distance = _between_vertices(matrix, firsts, reach, scale)
    ends = np.column_stack(np.divmod(np.flatnonzero(adjacent), len(firsts)))
    ends = ends[ends[:, 0] < ends[:, 1]]
    multiplicity = weight[ends].prod(axis=1)
    if connect:
        links = _shortest_links(matrix, firsts, adjacent)
        ends = np.concatenate([ends, links])
        multiplicity = np.concatenate([multiplicity, np.ones(len(links), np.int64)])
    graph = Graph(weight, np.ascontiguousarray(ends, np.int64), multiplicity)
    return Neighbourhood(graph, vertex_of, distance)


@kernel
def _reach(matrix: NDArray[np.float64], firsts: NDArray[np.intp], n_neighbors: int) -> NDArray:
    """Each vertex's distance to its last neighbour. Its own 0 comes before them all."""
    reach = np.empty(len(firsts))
    for vertex, member in enumerate(firsts):
        nearest = np.full(n_neighbors + 1, np.inf)
        for distance in matrix[member]:
            if distance < nearest[n_neighbors]:
                at = n_neighbors
                while at and distance < nearest[at - 1]:
                    nearest[at] = nearest[at - 1]
                    at -= 1
                nearest[at] = distance
        reach[vertex] = nearest[n_neighbors]
    return reach


@kernel
def _between_vertices(
    matrix: NDArray[np.float64], firsts: NDArray[np.intp], reach: NDArray[np.float64], scale: float
) -> tuple[NDArray[np.bool_], NDArray[np.int32]]:
    """Which are adjacent, and their scaled distances: in one pass, with no copy of the matrix."""
    n = len(firsts)
    adjacent, scaled = np.empty((n, n), np.bool_), np.empty((n, n), np.int32)
    for u in range(n):
        for v in range(n):
            distance = matrix[firsts[u], firsts[v]]
            adjacent[u, v] = distance <= max(reach[u], reach[v])
            scaled[u, v] = distance * scale
    return adjacent, scaled


@kernel
def _shortest_links(
    matrix: NDArray[np.float64], firsts: NDArray[np.intp], adjacent: NDArray[np.bool_]
) -> NDArray:
    """The new edges of a minimum spanning tree in which existing edges are free (Prim)."""
    n = len(firsts)
    cost = np.full(n, np.inf)
    pair = np.zeros(n, np.int64)  # low * n + high, which breaks ties by vertex order
    outside = np.ones(n, np.bool_)
    links = np.empty((n, 2), np.int64)
    n_links = 0
    newest = 0
    for _ in range(n - 1):
        outside[newest] = False
        nearest = -1
        for vertex in range(n):
            if not outside[vertex]:
                continue
            offer = -1.0 if adjacent[newest, vertex] else matrix[firsts[newest], firsts[vertex]]
            offered_pair = min(newest, vertex) * n + max(newest, vertex)
            if (offer, offered_pair) < (cost[vertex], pair[vertex]):
                cost[vertex], pair[vertex] = offer, offered_pair
            if nearest < 0 or (cost[vertex], pair[vertex]) < (cost[nearest], pair[nearest]):
                nearest = vertex
        if cost[nearest] >= 0:
            links[n_links, 0], links[n_links, 1] = divmod(pair[nearest], n)
            n_links += 1
        newest = nearest
    return links[:n_links]


@kernel
def induced_subgraph(graph: Graph, vertices: NDArray[np.int64]) -> Graph:
    """The graph on `vertices` alone, numbered in the order given."""
    position = np.full(len(graph.weight), -1)
    for i, vertex in enumerate(vertices):
        position[vertex] = i
    ends = np.empty_like(graph.ends)
    multiplicity = np.empty_like(graph.multiplicity)
    n_edges = 0
    for edge in range(len(ends)):
        u, v = position[graph.ends[edge, 0]], position[graph.ends[edge, 1]]
        ends[n_edges, 0], ends[n_edges, 1] = u, v
        multiplicity[n_edges] = graph.multiplicity[edge]
        n_edges += min(u, v) >= 0
    return Graph(graph.weight[vertices], ends[:n_edges], multiplicity[:n_edges])


@kernel
def heaviest_component(graph: Graph, kept: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which vertices are in the component with the most members, using only the kept edges."""
    n = len(graph.weight)
    parent = np.arange(n)
    for edge in range(len(kept)):
        if kept[edge]:
            u, v = _root(parent, graph.ends[edge, 0]), _root(parent, graph.ends[edge, 1])
            parent[max(u, v)] = min(u, v)
    members = np.zeros(n, np.int64)
    for vertex in range(n):
        parent[vertex] = _root(parent, vertex)
        members[parent[vertex]] += graph.weight[vertex]
    return parent == members.argmax()


@inlined
def _root(parent: NDArray[np.int64], vertex: int) -> int:
    while parent[vertex] != vertex:
        parent[vertex] = parent[parent[vertex]]
        vertex = parent[vertex]
    return vertex
