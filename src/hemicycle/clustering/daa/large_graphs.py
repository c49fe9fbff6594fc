"""Traffic on a graph of any size. Each path is a minimax path with the fewest hops."""

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.compiled import kernel
from hemicycle.clustering.daa.bitsets import ONE
from hemicycle.clustering.daa.cuts import floor_between, no_cuts, remember_cut
from hemicycle.clustering.daa.graph import Graph
from hemicycle.clustering.daa.paths import MET, grow_both_sides, start_search, trace_path
from hemicycle.clustering.daa.traffic import HIGHEST, add_path, has_room, make_room, start_traffic
from hemicycle.clustering.daa.trips import draw_trip, meets_jam


@kernel
def jam_large_graph(
    graph: Graph, vertex_of: NDArray[np.uint32], n_paths: int, rng: np.random.Generator
) -> NDArray[np.bool_]:
    """Send paths through a connected graph until one meets the jam. Which edges stay below it?"""
    traffic = start_traffic(graph)
    search, cuts = start_search(traffic), no_cuts(*traffic.first_slot.shape)
    n_sent = 0
    while True:
        traffic = make_room(traffic)
        while has_room(traffic):
            source, target, pivot = draw_trip(vertex_of, rng)
            # The climb stays in this loop: as a part of its own it would count references.
            level, ran_dry = np.uint64(0), False
            while True:
                level = max(level, floor_between(traffic, cuts, source, target))
                dry_side = grow_both_sides(traffic, search, level, source, target)
                if dry_side == MET:
                    break
                for word in range(len(cuts.island)):
                    cuts.island[word] = search.reached[dry_side, word]
                remember_cut(traffic, cuts)
                level, ran_dry = level + ONE, True
            # Each cut on the way up took the same place, so only the highest is kept.
            cuts.n_found[0] += ran_dry
            if meets_jam(level, traffic.totals[HIGHEST], n_sent, n_paths):
                return traffic.frequency < level
            add_path(traffic, search.path, trace_path(traffic, search, level, pivot), level)
            n_sent += 1
