"""Sets of vertices as rows of 64-bit words."""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from hemicycle.clustering.compiled import count_bits, inlined, lowest_bit

ONE = uint64(1)
WORDS_AT_ONCE = 3
"""Bitsets are padded to a multiple of this many words, which a search holds in registers."""
SPARE = 6
"""How many cells `list_vertices` may write past the last vertex."""


@inlined
def word_of(vertex: int) -> uint64:
    # Unsigned indices spare numba its check for negative ones.
    return uint64(vertex) >> uint64(6)


@inlined
def bit_of(vertex: int) -> uint64:
    return ONE << (uint64(vertex) & uint64(63))


@inlined
def list_vertices(vertices: NDArray[np.uint64], n: int, listed: NDArray[np.uint32]) -> int:
    """Return how many of the `n` it holds. To write a few too many is cheaper than to branch."""
    count = 0
    for word in range(n + 63 >> 6):
        bits, at = vertices[uint64(word)], count
        count += count_bits(bits)
        while True:
            for i in range(SPARE):
                listed[uint64(at + i)] = 64 * word + lowest_bit(bits)
                bits &= bits - ONE
            if not bits:
                break
            at += SPARE
    return count


@inlined
def pick_common(first: NDArray[np.uint64], second: NDArray[np.uint64], pivot: uint64) -> uint64:
    """The vertex of both sets whose bit comes soonest after bit `pivot`, going round its word."""
    soonest = 1 << 62  # the bit's distance from the pivot, above its word's number
    for word in range(0, len(first), WORDS_AT_ONCE):
        for i in range(WORDS_AT_ONCE):
            common = first[uint64(word + i)] & second[uint64(word + i)]
            soonest = min(soonest, steps_from_pivot(common, pivot) << 16 | (word + i))
    return uint64(64 * (soonest & 0xFFFF) + ((soonest >> 16) + np.int64(pivot) & 63))


@inlined
def steps_from_pivot(word: uint64, pivot: uint64) -> int:
    """How far it is from bit `pivot` to the next set bit, going round; 64 if there is none."""
    return lowest_bit(word >> pivot | word << (-pivot & uint64(63)))
