"""Edge frequencies, kept in the form that makes minimax paths cheap to find.

*Level* f is the graph of the edges whose frequency is at most f. A path is minimax exactly when
it lies on the lowest level that connects its ends, so finding one takes no heap, only a
breadth-first search on the right level. Each level is held as one bitset of neighbours for each
vertex, and a rising frequency clears one bit at each end of its edge. Levels share a vertex's
full bitset until they first differ from it, so memory follows the traffic and not the levels.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.compiled import count_bits, inlined
from hemicycle.clustering.daa.bitsets import WORDS_AT_ONCE, bit_of, word_of
from hemicycle.clustering.daa.graph import Graph

# Positions in `Traffic.totals`.
N_BITSETS, HIGHEST = range(2)


class Traffic(NamedTuple):
    """The load on a graph's edges."""

    frequency: NDArray[np.int32]
    """By edge: the lowest frequency among its parallel edges, which take turns."""
    turn: NDArray[np.int32]
    """By edge: how many of its parallel edges are one above that."""
    multiplicity: NDArray[np.int64]
    bitsets: NDArray[np.uint64]
    """Sets of neighbours. Row v is the full set of vertex v; copies follow."""
    bitset_of: NDArray[np.uint32]
    """By level and vertex: its row of `bitsets`. Valid up to the highest frequency."""
    first_slot: NDArray[np.uint32]
    """By vertex and word: where the edges to that word's neighbours start in `edge_at`."""
    edge_at: NDArray[np.uint32]
    totals: NDArray[np.int64]


@inlined
def start_traffic(graph: Graph) -> Traffic:
    """No traffic yet: every frequency is 0."""
    n, n_edges = len(graph.weight), len(graph.ends)
    n_words = WORDS_AT_ONCE * ((n - 1) // (64 * WORDS_AT_ONCE) + 1)
    n_levels = 1024
    traffic = Traffic(
        np.zeros(n_edges, np.int32),
        np.zeros(n_edges, np.int32),
        graph.multiplicity,
        np.empty((32 * n, n_words), np.uint64),
        np.empty((n_levels, n), np.uint32),
        np.empty((n, n_words), np.uint32),
        np.empty(2 * n_edges, np.uint32),
        np.zeros(2, np.int64),
    )
    _index_edges(traffic, graph.ends)
    traffic.totals[N_BITSETS] = n
    _open_level(traffic, 0)
    return traffic


@inlined
def _index_edges(traffic: Traffic, ends: NDArray[np.int64]) -> None:
    n, n_words = traffic.first_slot.shape
    for vertex in range(n):
        for word in range(n_words):
            traffic.bitsets[vertex, word] = 0
    for edge in range(len(ends)):
        u, v = ends[edge, 0], ends[edge, 1]
        traffic.bitsets[u, word_of(v)] |= bit_of(v)
        traffic.bitsets[v, word_of(u)] |= bit_of(u)
    n_slots = 0
    for vertex in range(n):
        for word in range(n_words):
            traffic.first_slot[vertex, word] = n_slots
            n_slots += count_bits(traffic.bitsets[vertex, word])
    for edge in range(len(ends)):
        u, v = ends[edge, 0], ends[edge, 1]
        traffic.edge_at[_slot(traffic, u, v)] = traffic.edge_at[_slot(traffic, v, u)] = edge


@inlined
def _slot(traffic: Traffic, u: int, v: int) -> np.uint64:
    earlier = traffic.bitsets[u, word_of(v)] & (bit_of(v) - np.uint64(1))
    return np.uint64(traffic.first_slot[u, word_of(v)] + count_bits(earlier))


@inlined
def edge_between(traffic: Traffic, u: int, v: int) -> int:
    return traffic.edge_at[_slot(traffic, u, v)]


@inlined
def _open_level(traffic: Traffic, level: int) -> None:
    """A level at the highest frequency holds every edge."""
    traffic.totals[HIGHEST] = level
    for vertex in range(traffic.bitset_of.shape[1]):
        traffic.bitset_of[level, vertex] = vertex


@inlined
def add_path(traffic: Traffic, path: NDArray[np.uint32], length: int, level: int) -> None:
    """Add 1 to the load of each edge along a path on this level. Check `has_room` first."""
    if level == traffic.totals[HIGHEST]:
        _open_level(traffic, traffic.totals[HIGHEST] + 1)
    for step in range(length - 1):
        u, v = path[np.uint64(step)], path[np.uint64(step + 1)]
        edge = edge_between(traffic, u, v)
        old = np.uint32(traffic.frequency[edge])
        traffic.turn[edge] += 1
        if traffic.turn[edge] == traffic.multiplicity[edge]:
            traffic.turn[edge] = 0
            traffic.frequency[edge] += 1
            _drop_neighbour(traffic, old, u, v)
            _drop_neighbour(traffic, old, v, u)


@inlined
def _drop_neighbour(traffic: Traffic, level: int, vertex: int, neighbour: int) -> None:
    # A row that is already the level's own is copied onto itself: cheaper than a branch.
    row = np.uint64(traffic.bitset_of[level, vertex])
    shared = row == vertex
    own = np.uint64(traffic.totals[N_BITSETS]) if shared else row
    traffic.totals[N_BITSETS] += shared
    traffic.bitset_of[level, vertex] = own
    for word in range(0, traffic.bitsets.shape[1], WORDS_AT_ONCE):
        for i in range(WORDS_AT_ONCE):
            traffic.bitsets[own, np.uint64(word + i)] = traffic.bitsets[row, np.uint64(word + i)]
    traffic.bitsets[own, word_of(neighbour)] &= ~bit_of(neighbour)


@inlined
def has_room(traffic: Traffic) -> bool:
    """Whether the longest possible path could be added."""
    return _has_bitsets(traffic) & _has_levels(traffic)


@inlined
def _has_bitsets(traffic: Traffic) -> bool:
    return traffic.totals[N_BITSETS] + 2 * len(traffic.first_slot) <= len(traffic.bitsets)


@inlined
def _has_levels(traffic: Traffic) -> bool:
    return traffic.totals[HIGHEST] + 1 < len(traffic.bitset_of)


@inlined
def make_room(traffic: Traffic) -> Traffic:
    """The same traffic, with any array that has run out doubled."""
    bitsets, bitset_of = traffic.bitsets, traffic.bitset_of
    if not _has_bitsets(traffic):
        bitsets = _doubled(bitsets)
    if not _has_levels(traffic):
        bitset_of = _doubled(bitset_of)
    return Traffic(
        traffic.frequency,
        traffic.turn,
        traffic.multiplicity,
        bitsets,
        bitset_of,
        traffic.first_slot,
        traffic.edge_at,
        traffic.totals,
    )


@inlined
def _doubled(table: NDArray) -> NDArray:
    larger = np.empty((2 * len(table), table.shape[1]), table.dtype)
    for row in range(len(table)):
        for column in range(table.shape[1]):
            larger[row, column] = table[row, column]
    return larger
