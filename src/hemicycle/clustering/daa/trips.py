"""Between whom paths are sent, and when the sending stops."""

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from hemicycle.clustering.compiled import inlined

# n equidistant points jam only after about n² / 3 paths, so the wait for a jam is bounded.
PATIENCE = 100


@inlined
def draw_trip(
    vertex_of: NDArray[np.uint32], rng: np.random.Generator
) -> tuple[uint64, uint64, uint64]:
    """The different vertices of two random members, and a pivot to choose among equal paths."""
    source = target = uint64(0)
    while source == target:
        source = uint64(vertex_of[draw_below(len(vertex_of), rng)])
        target = uint64(vertex_of[draw_below(len(vertex_of), rng)])
    return source, target, draw_below(64, rng)


@inlined
def draw_below(bound: int, rng: np.random.Generator) -> uint64:
    return uint64(int(rng.random() * bound))


@inlined
def meets_jam(level: int, highest: int, n_sent: int, n_paths: int) -> bool:
    """Whether a path on this level is the last.

    No lower level connects its ends, so the edges from its level up form a cut.
    """
    return n_sent >= n_paths and (level == highest or n_sent >= PATIENCE * n_paths)
