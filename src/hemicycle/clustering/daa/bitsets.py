"""Sets of vertices as rows of 64-bit words."""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from hemicycle.clustering.compiled import count_bits, hot_kernel, lowest_bit

WORDS_AT_ONCE = 4
"""Bitsets are padded to a multiple of this many words, which a search holds in registers."""
SPARE = 2
"""How many cells `list_vertices` may write past the last vertex."""


@hot_kernel
def word_of(vertex: int) -> uint64:
    # Unsigned indices spare numba its check for negative ones.
    return uint64(vertex) >> uint64(6)


@hot_kernel
def bit_of(vertex: int) -> uint64:
    return uint64(1) << (uint64(vertex) & uint64(63))


@hot_kernel
def list_vertices(vertices: NDArray[np.uint64], listed: NDArray[np.uint32]) -> int:
    """Return how many there are. Writing a few too many is cheaper than a branch for each."""
    count = 0
    for word in range(len(vertices)):
        bits, at = vertices[word], count
        count += count_bits(bits)
        while True:
            for i in range(SPARE):
                listed[uint64(at + i)] = 64 * word + lowest_bit(bits)
                bits &= bits - uint64(1)
            if not bits:
                break
            at += SPARE
    return count


@hot_kernel
def pick_common(first: NDArray[np.uint64], second: NDArray[np.uint64], pivot: int) -> uint64:
    """The vertex of both sets whose bit comes soonest after bit `pivot`, going round its word."""
    right, left = uint64(pivot & 63), uint64(-pivot & 63)
    soonest = 1 << 62  # the bit's distance from the pivot, above its word's number
    for word in range(0, len(first), WORDS_AT_ONCE):
        for i in range(WORDS_AT_ONCE):
            common = first[uint64(word + i)] & second[uint64(word + i)]
            soonest = min(soonest, lowest_bit(common >> right | common << left) << 16 | (word + i))
    return uint64(64 * (soonest & 0xFFFF) + ((soonest >> 16) + pivot & 63))
