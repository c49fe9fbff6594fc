"""One divisive-agglomerative run: split class after class, and merge back after each split."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.compiled import inlined, kernel
from hemicycle.clustering.daa.dichotomy import dichotomise
from hemicycle.clustering.daa.graph import Graph, Neighbourhood, induced_subgraph
from hemicycle.clustering.partitions import renumber

SplitRule = Literal["largest", "best_cut"]


@kernel
def divide(
    graph: Graph, n_dichotomies: int, n_paths: int, best_cut: bool, rng: np.random.Generator
) -> NDArray[np.int32]:
    """The essential classifications of the vertices, into 2, 3, ... classes, one to a row.

    The class to split is the one with the most members, or with `best_cut` the one whose dichotomy
    has the highest `cut_quality`. Ties follow vertex order.
    """
    n = len(graph.weight)
    essential = np.empty((min(n_dichotomies, n - 1), n), np.int32)
    labels = np.zeros(n, np.int32)
    leaves = np.zeros(n, np.bool_)  # whether a vertex goes to the new class when its own is split
    planned = np.zeros(len(essential) + 1, np.bool_)
    claims = np.zeros((len(essential) + 1, 3))  # by class: the highest row is next
    _enter_claim(claims[0], graph, labels, 0, best_cut)
    step = 0
    while step < len(essential):
        label = _highest_row(claims[: step + 1])
        vertices = _vertices_in(labels, label)
        if not planned[label]:
            subgraph = induced_subgraph(graph, vertices)
            side = dichotomise(subgraph, n_paths, rng)
            for i, vertex in enumerate(vertices):
                leaves[vertex] = side[i] != side[0]
            if best_cut:
                claims[label, 0], claims[label, 1] = cut_quality(subgraph, side)
            planned[label] = True
            continue
        for vertex in vertices:
            labels[vertex] = step + 1 if leaves[vertex] else label
        for vertex, number in enumerate(renumber(labels)):
            essential[step, vertex] = number
        step, planned[label] = step + 1, False
        for part in (label, step):
            _enter_claim(claims[part], graph, labels, part, best_cut)
    return essential


@inlined
def _enter_claim(
    claim: NDArray[np.float64], graph: Graph, labels: NDArray[np.int32], label: int, best_cut: bool
) -> None:
    """A lone vertex has no claim. With `best_cut`, a class comes first until its cut is known."""
    vertices, size = _vertices_in(labels, label), 0.0
    for vertex in vertices:
        size += graph.weight[vertex]
    claim[0] = claim[1] = 0 if len(vertices) < 2 else np.inf if best_cut else size
    claim[2] = -vertices[0]


@inlined
def _vertices_in(labels: NDArray[np.int32], label: int) -> NDArray[np.int64]:
    vertices, count = np.empty(len(labels), np.int64), 0
    for vertex in range(len(labels)):
        vertices[count] = vertex
        count += labels[vertex] == label
    return vertices[:count]


@inlined
def _highest_row(rows: NDArray[np.float64]) -> int:
    best = 0
    for i in range(len(rows)):
        if (rows[i, 0], rows[i, 1], rows[i, 2]) > (rows[best, 0], rows[best, 1], rows[best, 2]):
            best = i
    return best


@inlined
def cut_quality(graph: Graph, side: NDArray[np.bool_]) -> tuple[float, int]:
    """|A|·|B| / (edges between A and B); then |A|·|B|, to rank cuts that cross no edge."""
    inside = outside = crossing = 0
    for vertex, weight in enumerate(graph.weight):
        inside += weight * side[vertex]
        outside += weight * (not side[vertex])
    for edge, multiplicity in enumerate(graph.multiplicity):
        crossing += multiplicity * (side[graph.ends[edge, 0]] != side[graph.ends[edge, 1]])
    return inside * outside / crossing, inside * outside


@kernel
def agglomerate(neighbourhood: Neighbourhood, essential: NDArray[np.int32]) -> NDArray[np.int32]:
    """Each essential classification, followed by its adjoint ones down to two classes."""
    depth, n = essential.shape
    classifications = np.empty((depth * (depth + 1) // 2, n), np.int32)
    if depth == 0:
        return classifications
    # Every class of the run is a union of the finest ones, so their totals serve throughout.
    finest = essential[-1]
    sizes, edges, distances = _class_totals(neighbourhood, finest, depth + 1)
    row = 0
    for labels in essential:
        merged = np.empty(depth + 1, np.int32)
        for vertex in range(n):
            merged[finest[vertex]] = labels[vertex]
        for n_classes in range(labels.max() + 1, 1, -1):
            for vertex in range(n):
                classifications[row, vertex] = merged[finest[vertex]]
            row += 1
            kept, absorbed = _closest_pair(merged, n_classes, sizes, edges, distances)
            for i, label in enumerate(merged):
                merged[i] = kept if label == absorbed else label - (label > absorbed)
    return classifications


@inlined
def _class_totals(
    neighbourhood: Neighbourhood, labels: NDArray[np.int32], n_classes: int
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
    """Members of each class; edges and summed dissimilarity for each pair of classes."""
    graph = neighbourhood.graph
    sizes = np.zeros(n_classes, np.int64)
    edges = np.zeros((n_classes, n_classes), np.int64)
    distances = np.zeros((n_classes, n_classes), np.int64)
    for edge, multiplicity in enumerate(graph.multiplicity):
        a, b = labels[graph.ends[edge, 0]], labels[graph.ends[edge, 1]]
        edges[a, b] += multiplicity
        edges[b, a] += multiplicity
    to_vertex = np.zeros((n_classes, len(labels)), np.int64)
    for u, weight in enumerate(graph.weight):
        label = labels[u]
        sizes[label] += weight
        for v in range(len(labels)):
            to_vertex[label, v] += weight * neighbourhood.distance[u, v]
    for label in range(n_classes):
        for v, weight in enumerate(graph.weight):
            distances[label, labels[v]] += weight * to_vertex[label, v]
    return sizes, edges, distances


@inlined
def _closest_pair(
    merged: NDArray[np.int32],
    n_classes: int,
    sizes: NDArray[np.int64],
    edges: NDArray[np.int64],
    distances: NDArray[np.int64],
) -> tuple[int, int]:
    """The two classes joined by the most edges; on a tie, those less dissimilar on average."""
    joining, summed, pairs = np.zeros((3, n_classes, n_classes), np.int64)
    for i, a in enumerate(merged):
        for j, b in enumerate(merged):
            joining[a, b] += edges[i, j]
            summed[a, b] += distances[i, j]
            pairs[a, b] += sizes[i] * sizes[j]
    best = (1, 0.0, 0, 0)
    for a in range(n_classes):
        for b in range(a + 1, n_classes):
            candidate = (-joining[a, b], summed[a, b] / pairs[a, b], a, b)
            if candidate < best:
                best = candidate
    return best[2], best[3]
