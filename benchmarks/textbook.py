"""The DAA as a textbook would have it, compiled: the yardstick for speed and for cut quality.

Paths come from Dijkstra's algorithm on a binary heap, which stops at the target. Twins are not
merged. The graph and the merging are shared with the product, and take little of the time.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from hemicycle.clustering.daa.graph import (
    Graph,
    Neighbourhood,
    build_neighbourhood,
    heaviest_component,
    induced_subgraph,
)
from hemicycle.clustering.daa.runs import agglomerate
from hemicycle.clustering.daa.trips import PATIENCE
from hemicycle.clustering.distances import dissimilarities
from hemicycle.clustering.family import Family
from hemicycle.clustering.partitions import renumber

N_DICHOTOMIES, N_PATHS = 10, 1000

compiled = njit(cache=True)


def textbook_ensemble(rows: NDArray, seed: int = 0, n_runs: int = 10) -> Family:
    neighbourhood = unmerged_neighbourhood(dissimilarities(rows, "euclidean"))
    rng = np.random.default_rng(seed)
    runs = [agglomerate(neighbourhood, _divide(neighbourhood.graph, rng)) for _ in range(n_runs)]
    depths = np.arange(1, min(N_DICHOTOMIES + 1, len(rows)))
    return Family.from_runs(np.array(runs), np.repeat(depths, depths))


def _divide(graph: Graph, rng: np.random.Generator) -> NDArray[np.int32]:
    labels, essential = np.zeros(len(graph.weight), np.int32), []
    for step in range(1, min(N_DICHOTOMIES + 1, len(labels))):
        largest = np.flatnonzero(labels == np.bincount(labels).argmax())
        side = textbook_dichotomy(induced_subgraph(graph, largest), N_PATHS, rng)
        labels[largest[side]] = step
        labels = renumber(labels)
        essential.append(labels.copy())
    return np.array(essential)


def unmerged_neighbourhood(matrix: NDArray[np.float64]) -> Neighbourhood:
    # Adding the same to every distance changes no neighbour, but leaves nobody a twin.
    return build_neighbourhood(matrix + 1 - np.eye(len(matrix)))


def textbook_dichotomy(graph: Graph, n_paths: int, rng: np.random.Generator) -> NDArray[np.bool_]:
    heaviest = heaviest_component(graph, np.ones(len(graph.ends), bool))
    if not heaviest.all():
        return heaviest
    # Each edge from both ends, in a random order, so that ties favour no vertex.
    arcs = rng.permutation(2 * len(graph.ends))
    tails = graph.ends.ravel()
    arcs = arcs[np.argsort(tails[arcs], kind="stable")]
    starts = np.searchsorted(tails[arcs], np.arange(len(graph.weight) + 1))
    kept = _edges_below_jam(starts, tails[arcs ^ 1], arcs // 2, n_paths, rng)
    return heaviest_component(graph, kept)


@compiled
def _edges_below_jam(
    starts: NDArray, heads: NDArray, edges: NDArray, n_paths: int, rng: np.random.Generator
) -> NDArray[np.bool_]:
    n = len(starts) - 1
    frequency = np.zeros(len(edges) // 2, np.int64)
    cost, parent, parent_edge = np.empty((3, n), np.int64)
    heap, entered = np.empty((2, len(edges) + 1), np.int64)
    highest = sent = 0
    while True:
        source, target = int(rng.random() * n), int(rng.random() * n)
        if source == target:
            continue
        cost[:] = 1 << 30
        cost[source] = 0
        # A key is a cost above an entry's number, so that equal costs leave first in, first out.
        heap[0], entered[0], size, n_entries = 0, source, 1, 1
        while True:
            key = _pop(heap, size)
            size -= 1
            vertex = entered[key & 0xFFFFFFFF]
            if vertex == target:
                break
            if key >> 32 > cost[vertex]:
                continue
            for arc in range(starts[vertex], starts[vertex + 1]):
                head, offer = heads[arc], max(key >> 32, frequency[edges[arc]])
                if offer < cost[head]:
                    cost[head], parent[head], parent_edge[head] = offer, vertex, edges[arc]
                    entered[n_entries] = head
                    _push(heap, size, offer << 32 | n_entries)
                    size, n_entries = size + 1, n_entries + 1
        if sent >= n_paths and (cost[target] == highest or sent >= PATIENCE * n_paths):
            return frequency < cost[target]
        while target != source:
            frequency[parent_edge[target]] += 1
            highest = max(highest, frequency[parent_edge[target]])
            target = parent[target]
        sent += 1


@compiled
def _push(heap: NDArray[np.int64], at: int, key: int) -> None:
    while at and key < heap[(at - 1) >> 1]:
        heap[at] = heap[(at - 1) >> 1]
        at = (at - 1) >> 1
    heap[at] = key


@compiled
def _pop(heap: NDArray[np.int64], size: int) -> int:
    least, last = heap[0], heap[size - 1]
    at, child = 0, 1
    while child < size - 1:
        child += heap[child + 1] < heap[child]
        if last <= heap[child]:
            break
        heap[at] = heap[child]
        at, child = child, 2 * child + 1
    heap[at] = last
    return least
