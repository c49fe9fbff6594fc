"""One divisive-agglomerative run: split class after class, and merge back after each split."""

from collections.abc import Callable
from operator import attrgetter
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.compiled import kernel
from hemicycle.clustering.daa.dichotomy import dichotomise
from hemicycle.clustering.daa.graph import Graph, Neighbourhood, induced_subgraph
from hemicycle.clustering.partitions import renumber

SplitRule = Literal["largest", "best_cut"]
Vertices = NDArray[np.int64]
Dichotomy = Callable[[Graph, int, np.random.Generator], NDArray[np.bool_]]


class _Class(NamedTuple):
    """A class that could be split, and its claim to be next."""

    priority: tuple[float, ...]
    vertices: Vertices
    side: NDArray[np.bool_] | None
    """Its dichotomy, if the priority took one."""


def divide(
    graph: Graph,
    n_dichotomies: int,
    n_paths: int,
    rule: SplitRule,
    rng: np.random.Generator,
    dichotomy: Dichotomy = dichotomise,
) -> NDArray[np.int32]:
    """The essential classifications of the vertices, into 2, 3, ... classes, one to a row.

    The class to split is the one with the most members (`largest`), or the one whose dichotomy
    has the highest `cut_quality` (`best_cut`). Ties follow vertex order.
    """

    def rate(vertices: Vertices) -> _Class:
        if rule == "largest":
            return _Class((graph.weight[vertices].sum(), -vertices[0]), vertices, None)
        subgraph = induced_subgraph(graph, vertices)
        side = dichotomy(subgraph, n_paths, rng)
        return _Class((*cut_quality(subgraph, side), -vertices[0]), vertices, side)

    n = len(graph.weight)
    essential = np.empty((min(n_dichotomies, n - 1), n), np.int32)
    labels = np.zeros(n, np.int32)
    parts = [np.arange(n)]
    waiting: list[_Class] = []
    for step, row in enumerate(essential, start=1):
        waiting += [rate(part) for part in parts if len(part) > 1]
        waiting.sort(key=attrgetter("priority"))
        _, vertices, side = waiting.pop()
        if side is None:
            side = dichotomy(induced_subgraph(graph, vertices), n_paths, rng)
        parts = [vertices[side == side[0]], vertices[side != side[0]]]
        labels[parts[1]] = step
        row[:] = renumber(labels)
    return essential


@kernel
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


@kernel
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


@kernel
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
