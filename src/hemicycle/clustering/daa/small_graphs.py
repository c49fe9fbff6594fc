"""Traffic on a graph of up to 64 vertices, where a set of vertices is one word.

Most dichotomies are of such graphs. The paths are those of `large_graphs`, found in half the time.
"""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from hemicycle.clustering.compiled import count_bits, inlined, kernel, lowest_bit
from hemicycle.clustering.daa.bitsets import ONE, bit_of, steps_from_pivot
from hemicycle.clustering.daa.graph import Graph
from hemicycle.clustering.daa.spanning_tree import (
    NO_BRANCH,
    level_between,
    raise_branch,
    start_tree,
)
from hemicycle.clustering.daa.trips import draw_trip, meets_jam

MAX_VERTICES = 64


@kernel
def jam_small_graph(
    graph: Graph, vertex_of: NDArray[np.uint32], n_paths: int, rng: np.random.Generator
) -> NDArray[np.bool_]:
    """Send paths through a connected graph until one meets the jam. Which edges stay below it?"""
    n, n_edges = len(graph.weight), len(graph.ends)
    neighbours, edge_at = _index_edges(graph)
    tree = start_tree(neighbours, edge_at, n_edges)
    frequency, turn = np.zeros(n_edges, np.uint32), np.zeros(n_edges, np.int64)
    # By level and vertex: its neighbours there. None of the paths after `n_paths` opens a level.
    levels = np.empty((n_paths + 1, n), np.uint64)
    layers = np.empty((2, n), np.uint64)
    _copy(neighbours, levels[0])
    highest, n_sent = uint64(0), 0
    while True:
        source, target, pivot = draw_trip(vertex_of, rng)
        level = level_between(tree, source, target)
        if meets_jam(level, highest, n_sent, n_paths):
            return frequency < level
        n_sent += 1
        if level == highest:
            highest += ONE
            _copy(neighbours, levels[highest])
        met, before, after = _grow_both_sides(levels[level], layers, source, target)
        u = middle = _pick(met, pivot)
        # From the middle back to the source, then to the target: one loop has one exit to guess.
        for step in range(before + after):
            side, u = step >= before, middle if step == before else u
            layer = layers[uint64(side), uint64(before + side * after - 1 - step)]
            v = _pick(levels[level, u] & layer, pivot)
            edge = edge_at[u, v]
            old = frequency[edge]
            rises = turn[edge] + 1 == graph.multiplicity[edge]
            turn[edge] = 0 if rises else turn[edge] + 1
            frequency[edge] += rises
            levels[old, u] ^= uint64(rises) << v
            levels[old, v] ^= uint64(rises) << u
            if rises & (tree.branch_of[edge] != NO_BRANCH):
                raise_branch(tree, edge, levels[old], edge_at)
            u = v


@inlined
def _index_edges(graph: Graph) -> tuple[NDArray[np.uint64], NDArray[np.uint32]]:
    n = len(graph.weight)
    neighbours, edge_at = np.zeros(n, np.uint64), np.empty((n, n), np.uint32)
    for edge in range(len(graph.ends)):
        u, v = graph.ends[edge, 0], graph.ends[edge, 1]
        neighbours[u] |= bit_of(v)
        neighbours[v] |= bit_of(u)
        edge_at[u, v] = edge_at[v, u] = edge
    return neighbours, edge_at


@inlined
def _copy(words: NDArray[np.uint64], copy: NDArray[np.uint64]) -> None:
    for i in range(len(words)):
        copy[i] = words[i]


@inlined
def _grow_both_sides(
    neighbours: NDArray[np.uint64], layers: NDArray[np.uint64], source: uint64, target: uint64
) -> tuple[uint64, int, int]:
    """Keep growing the narrower side. Return where the two meet, and how far that is from each."""
    front = reached = bit_of(source)
    other_front = other_reached = bit_of(target)
    before = after = 0
    while not front & other_front:
        layers[0, uint64(before)], layers[1, uint64(after)] = front, other_front
        other = count_bits(other_front) < count_bits(front)
        growing, new = other_front if other else front, uint64(0)
        while growing:
            new |= neighbours[uint64(lowest_bit(growing))]
            growing &= growing - ONE
        front = front if other else new & ~reached
        other_front = new & ~other_reached if other else other_front
        reached, other_reached = reached | front, other_reached | other_front
        before, after = before + (not other), after + other
    return front & other_front, before, after


@inlined
def _pick(vertices: uint64, pivot: uint64) -> uint64:
    return uint64(steps_from_pivot(vertices, pivot)) + pivot & uint64(63)
