"""Minimax paths: a search from both ends, on the lowest level that may still connect them.

Frequencies only grow, so what is disconnected on a level stays so. A search that runs dry has found
a cut, and later searches across it start no lower than its edges allow.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from hemicycle.clustering.compiled import count_bits, inlined
from hemicycle.clustering.daa.bitsets import (
    ONE,
    SPARE,
    WORDS_AT_ONCE,
    bit_of,
    list_vertices,
    pick_common,
    word_of,
)
from hemicycle.clustering.daa.traffic import Traffic

MET = -1
_END = np.uint32(2**32 - 1)
"""Closes the frontier. A counted loop over it is vectorised for AVX-512, and a fifth slower."""


class Search(NamedTuple):
    """Working memory of a search. Side 0 grows from the source and side 1 from the target."""

    ends: NDArray[np.uint32]
    """By side: the vertex that it grows from."""
    layers: NDArray[np.uint64]
    """By side and depth from 1: the set of vertices first reached there."""
    reached: NDArray[np.uint64]
    """By side: its end and all its layers."""
    depth: NDArray[np.int64]
    """By side: its last layer."""
    frontier: NDArray[np.uint32]
    path: NDArray[np.uint32]


@inlined
def start_search(traffic: Traffic) -> Search:
    n, n_words = traffic.first_slot.shape
    return Search(
        np.empty(2, np.uint32),
        np.empty((2, n + 1, n_words), np.uint64),
        np.empty((2, n_words), np.uint64),
        np.empty(2, np.int64),
        np.empty(n + SPARE, np.uint32),
        np.empty(n, np.uint32),
    )


@inlined
def grow_both_sides(traffic: Traffic, search: Search, level: int, source: int, target: int) -> int:
    """Keep growing the narrower side. Return `MET`, or the side that ran dry."""
    for side, end in enumerate((source, target)):
        search.depth[side], search.ends[side] = 0, end
        for word in range(0, search.reached.shape[1], WORDS_AT_ONCE):
            for i in range(WORDS_AT_ONCE):
                at = uint64(word + i)
                search.reached[side, at] = bit_of(end) if at == word_of(end) else uint64(0)
    source_width = target_width = 1
    while True:
        narrower = uint64(target_width < source_width)
        width, met = _add_layer(traffic, search, level, narrower)
        if met:
            return MET
        if width == 0:
            return 1 if narrower else 0
        source_width = source_width if narrower else width
        target_width = width if narrower else target_width


@inlined
def _add_layer(traffic: Traffic, search: Search, level: int, side: uint64) -> tuple[int, bool]:
    """Return the new layer's size, and whether it touches the other side."""
    n_words = search.reached.shape[1]
    depth = uint64(search.depth[side])
    search.depth[side] += 1
    bitset_of = traffic.bitset_of[level]
    search.frontier[0], n_rows = search.ends[side], 1
    if depth:
        n_rows = list_vertices(search.layers[side, depth], len(search.path), search.frontier)
    search.frontier[uint64(n_rows)] = _END
    width, overlap = 0, uint64(0)
    for word in range(0, n_words, WORDS_AT_ONCE):
        a = b = c = place = uint64(0)
        while search.frontier[place] != _END:
            row = bitset_of[search.frontier[place]]
            place += ONE
            a |= traffic.bitsets[row, uint64(word)]
            b |= traffic.bitsets[row, uint64(word + 1)]
            c |= traffic.bitsets[row, uint64(word + 2)]
        for i, neighbours in enumerate((a, b, c)):
            at = uint64(word + i)
            new = neighbours & ~search.reached[side, at]
            search.layers[side, depth + uint64(1), at] = new
            search.reached[side, at] |= new
            width += count_bits(new)
            overlap |= new & search.reached[side ^ uint64(1), at]
    return width, overlap != 0


@inlined
def trace_path(traffic: Traffic, search: Search, level: int, pivot: uint64) -> int:
    """Walk back from where the sides met to each end. Write `search.path`, and return its length.

    `pivot`, from 0 to 63, chooses among equal paths.
    """
    before, after = search.depth[0], search.depth[1]
    middle = pick_common(search.reached[0], search.reached[1], pivot)
    search.path[0], search.path[uint64(before + after)] = search.ends[0], search.ends[1]
    search.path[uint64(before)] = middle
    for side in range(2):
        vertex = middle
        for depth in range(search.depth[side] - 1, 0, -1):
            neighbours = traffic.bitsets[traffic.bitset_of[level, vertex]]
            vertex = pick_common(neighbours, search.layers[side, uint64(depth)], pivot)
            search.path[uint64(before + after - depth if side else depth)] = vertex
    return before + after + 1
