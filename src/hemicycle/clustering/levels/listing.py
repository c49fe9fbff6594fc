"""Going up the levels and listing their clusters, within limits that are counts."""

from itertools import pairwise

import numpy as np

from hemicycle.clustering.levels.cliques import Cliques, all_cliques, level_graph
from hemicycle.clustering.levels.thinning import thinned_cliques
from hemicycle.clustering.levels.vertices import (
    Cluster,
    Distances,
    Vertices,
    as_level,
    format_level,
)
from hemicycle.errors import HemicycleError

MAX_CLUSTERS = 200_000
MAX_MEMBERSHIPS = 50_000_000
"""Clusters times elements. It keeps a pattern of very large clusters within about 0.4 GB."""
STEPS_PER_CLUSTER = 10_000
"""igraph's time follows cliques met times edges, and each cluster allowed buys so many steps."""
MAX_PAIR_VISITS = 2_000_000_000
"""Levels times distinct elements squared, since every level looks at the whole matrix."""


def list_clusters(
    vertices: Vertices, levels: Distances, variant: int, max_clusters: int | None
) -> dict[float, list[Cluster]]:
    """The clusters of each of `levels` that has any. The levels are in rising order."""
    _check_levels_fit(vertices, levels)
    n_elements = len(vertices.vertex_of)
    room = limit = int(max_clusters or min(MAX_CLUSTERS, MAX_MEMBERSHIPS // n_elements))
    steps_left = max_steps = STEPS_PER_CLUSTER * max(limit, MAX_CLUSTERS)
    found: dict[float, Cliques] = {}
    for lower_level, level in pairwise([-1, *levels]):
        graph = level_graph(vertices, level, lower_level)
        if not len(graph.near):
            continue
        if variant == 1:
            cliques, n_met = all_cliques(graph, min(limit, steps_left // max(graph.n_edges, 1)))
            steps_left -= n_met * graph.n_edges
        else:
            cliques = thinned_cliques(graph, variant)
        if cliques is None or cliques.n_sets > room:
            passed = f"{max_steps:,} search steps" if steps_left < 0 else f"{limit:,} clusters"
            raise HemicycleError(
                f"Variant {variant} passes the limit of {passed} on level {format_level(level)}. "
                f"You can {_remedies(vertices, levels, level, limit)}."
            )
        room -= cliques.n_sets
        found[as_level(level)] = graph.elements_in(cliques)
    # Tuples take the most memory, so a refusal comes before any is made.
    numbers = np.arange(n_elements).astype(object)  # They all share one Python int an element.
    clusters: dict[float, list[Cluster]] = {}
    for level, (members, bounds) in found.items():
        flat = tuple(numbers.take(members).tolist())
        clusters[level] = [flat[start:end] for start, end in pairwise(bounds.tolist())]
        if variant == 1:
            clusters[level].sort()
    return clusters


def _check_levels_fit(vertices: Vertices, levels: Distances) -> None:
    n_vertices = len(vertices.distances)
    if len(levels) > (most := MAX_PAIR_VISITS // n_vertices**2):
        raise HemicycleError(
            f"There are {len(levels):,} levels, {_span(levels)}, and the "
            f"limit for {n_vertices:,} distinct elements is {most:,}. Choose some of the levels."
        )


def _span(levels: Distances) -> str:
    return f"from {format_level(levels[0])} to {format_level(levels[-1])}"


def _remedies(vertices: Vertices, levels: Distances, failed_level: float, limit: int) -> str:
    """The levels and variants that are sure to fit."""
    remedies = []
    if position := np.searchsorted(levels, failed_level):
        remedies.append(f"keep to the levels {_span(levels[:position])}")
    # Variants 2 to 4 list at most one cluster for each vertex on a level.
    if affordable := limit // len(vertices.distances):
        where = "all these levels" if affordable >= len(levels) else f"any {affordable:,} levels"
        remedies.append(f"use variant 2, 3 or 4 on {where}")
    return ", or ".join([*remedies, "raise the maximum number of clusters"])
