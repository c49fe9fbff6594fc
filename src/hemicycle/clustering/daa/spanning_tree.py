"""A minimum spanning tree of a graph of up to 64 vertices, kept up as frequencies rise.

The route through such a tree is a minimax path, so it gives a path's level without a search.
The tree's edges are *branches*, numbered below 64 so that a set of them is one word.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64
from numpy.typing import NDArray

from hemicycle.clustering.compiled import inlined, lowest_bit
from hemicycle.clustering.daa.bitsets import ONE, bit_of

NO_BRANCH = 0


class Tree(NamedTuple):
    """A spanning tree whose frequencies are as low as any."""

    route: NDArray[np.uint64]
    """By vertex: the set of branches between it and vertex 0."""
    branch_of: NDArray[np.uint8]
    """By edge: its number as a branch, or `NO_BRANCH`."""
    frequency: NDArray[np.uint32]
    """By branch."""


@inlined
def start_tree(neighbours: NDArray[np.uint64], edge_at: NDArray[np.uint32], n_edges: int) -> Tree:
    """Any tree will do while every frequency is 0."""
    n = len(neighbours)
    tree = Tree(np.zeros(n, np.uint64), np.zeros(n_edges, np.uint8), np.zeros(n, np.uint32))
    reached = waiting = ONE
    while waiting:
        parent = uint64(lowest_bit(waiting))
        children = neighbours[parent] & ~reached
        reached |= children
        waiting ^= children | bit_of(parent)
        while children:
            child = uint64(lowest_bit(children))
            children &= children - ONE
            tree.route[child] = tree.route[parent] | bit_of(child)
            tree.branch_of[edge_at[parent, child]] = child
    return tree


@inlined
def level_between(tree: Tree, source: uint64, target: uint64) -> uint64:
    """The lowest level that connects the two."""
    branches = tree.route[source] ^ tree.route[target]
    level = uint64(0)
    while branches:
        level = max(level, uint64(tree.frequency[uint64(lowest_bit(branches))]))
        branches &= branches - ONE
    return level


@inlined
def raise_branch(
    tree: Tree, edge: int, neighbours: NDArray[np.uint64], edge_at: NDArray[np.uint32]
) -> None:
    """A branch has left the level with these `neighbours`. An edge there replaces it if one can."""
    branch = uint64(tree.branch_of[edge])
    beyond = adjacent = uint64(0)
    for vertex in range(len(neighbours)):
        is_beyond = tree.route[vertex] >> branch & ONE
        beyond |= is_beyond << uint64(vertex)
        adjacent |= neighbours[vertex] & -is_beyond
    # Without a replacement these are idle steps, which cost less than guessing whether to skip.
    replaced = adjacent & ~beyond != 0
    near = lowest_bit(adjacent & ~beyond) & 63
    far = lowest_bit(neighbours[near] & beyond) & 63
    detour = (tree.route[near] ^ tree.route[far] ^ bit_of(branch)) * uint64(replaced)
    for vertex in range(len(neighbours)):
        tree.route[vertex] ^= detour & -(tree.route[vertex] >> branch & ONE)
    replacement = edge_at[near, far]
    tree.branch_of[edge] = NO_BRANCH
    tree.branch_of[replacement if replaced else edge] = branch
    tree.frequency[branch] += not replaced
