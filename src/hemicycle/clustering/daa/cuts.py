"""Cuts that searches have run into, remembered so that later ones start on the right level.

A path between the two sides of a cut has to cross it, so the cut's lowest frequency is a floor for
that path's level. Traffic jams at the same few cuts again and again.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from hemicycle.clustering.compiled import inlined, lowest_bit
from hemicycle.clustering.daa.bitsets import ONE, SPARE, bit_of, list_vertices
from hemicycle.clustering.daa.traffic import Traffic, edge_between

N_CUTS = 64
"""One for each bit of a word."""
MAX_EDGES = 256
"""A wider cut fills up too seldom to be worth remembering."""


class Cuts(NamedTuple):
    """The latest cuts. Each stays a cut for good, so any of them may be forgotten."""

    inside: NDArray[np.uint64]
    """By vertex: a bit for each cut that it is inside of."""
    edges: NDArray[np.uint32]
    """By cut: the edges that cross it."""
    n_edges: NDArray[np.int64]
    lowest_edge: NDArray[np.uint32]
    """By cut: an edge that had its lowest frequency when it was last looked at."""
    lowest: NDArray[np.int32]
    """By cut: that frequency."""
    n_found: NDArray[np.int64]
    """In one cell: how many cuts there have been. Each takes the place of the oldest."""
    island: NDArray[np.uint64]
    """The set of vertices whose cut is to be remembered next."""
    members: NDArray[np.uint32]
    """Working memory."""


@inlined
def no_cuts(n_vertices: int, n_words: int) -> Cuts:
    return Cuts(
        np.zeros(n_vertices, np.uint64),
        np.empty((N_CUTS, MAX_EDGES + 1), np.uint32),
        np.empty(N_CUTS, np.int64),
        np.empty(N_CUTS, np.uint32),
        np.empty(N_CUTS, np.int32),
        np.zeros(1, np.int64),
        np.empty(n_words, np.uint64),
        np.empty(n_vertices + SPARE, np.uint32),
    )


@inlined
def floor_between(traffic: Traffic, cuts: Cuts, source: int, target: int) -> uint64:
    """No lower level connects the two, to judge by the cuts that lie between them."""
    between = cuts.inside[source] ^ cuts.inside[target]
    floor = 0
    while between:
        cut = uint64(lowest_bit(between))
        between &= between - ONE
        # Frequencies only grow, so the lowest stands for as long as its edge keeps it.
        if traffic.frequency[cuts.lowest_edge[cut]] != cuts.lowest[cut]:
            _find_lowest(traffic, cuts, cut)
        floor = max(floor, cuts.lowest[cut])
    return uint64(floor)


@inlined
def _find_lowest(traffic: Traffic, cuts: Cuts, cut: uint64) -> None:
    least = 1 << 62  # a frequency, above its edge's number
    for i in range(cuts.n_edges[cut]):
        edge = cuts.edges[cut, uint64(i)]
        least = min(least, traffic.frequency[edge] << 32 | edge)
    cuts.lowest[cut], cuts.lowest_edge[cut] = least >> 32, least & 0xFFFFFFFF


@inlined
def remember_cut(traffic: Traffic, cuts: Cuts) -> None:
    """Put the cut around `cuts.island` in the oldest one's place, unless it is too wide."""
    cut = uint64(cuts.n_found[0] % N_CUTS)
    n_members = list_vertices(cuts.island, len(cuts.inside), cuts.members)
    n_edges = 0
    for i in range(n_members):
        vertex = cuts.members[i]
        for word in range(len(cuts.island)):
            outside = traffic.bitsets[vertex, word] & ~cuts.island[word]
            while outside and n_edges <= MAX_EDGES:
                neighbour = 64 * word + lowest_bit(outside)
                cuts.edges[cut, n_edges] = edge_between(traffic, vertex, neighbour)
                n_edges += 1
                outside &= outside - ONE
    cuts.n_edges[cut] = n_edges
    for vertex in range(len(cuts.inside)):
        cuts.inside[vertex] &= ~bit_of(cut)
    for i in range(n_members if n_edges <= MAX_EDGES else 0):
        cuts.inside[cuts.members[i]] |= bit_of(cut)
    _find_lowest(traffic, cuts, cut)
