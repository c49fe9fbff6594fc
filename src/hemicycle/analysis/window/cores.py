"""A window's cores: the largest groups of members who never differ on more than p roll calls."""

import math
from collections.abc import Iterable

import numpy as np
import pandas as pd

from hemicycle.analysis.makeup import describe_makeup
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.settings import LevelsSettings
from hemicycle.clustering.distances import lexical_order
from hemicycle.clustering.levels.cliques import all_cliques, level_graph
from hemicycle.clustering.levels.splits import Split, top_split
from hemicycle.clustering.levels.thinning import thinned_cliques
from hemicycle.clustering.levels.vertices import Flags, Vertices, merge_twins

COLUMNS = {
    "cores": {
        "level": "int64",
        "core": "int64",
        "n_members": "int64",
        "makeup": "str",
        "n_shared": "int64",
        "variant": "int64",
    },
    "core_members": {"level": "int64", "core": "int64", "member": "str", "n_cores": "int64"},
    "top_splits": {
        "nontrivial": "bool",
        "last_level": "int64",
        "larger_size": "int64",
        "larger_level": "int64",
        "larger_makeup": "str",
        "smaller_size": "int64",
        "smaller_level": "int64",
        "smaller_makeup": "str",
    },
    "split_sides": {"member": "str", "in_smaller": "bool"},
}

# igraph's time follows cliques times edges, and past these counts variant 2 takes over.
MAX_CLIQUES = 5_000
MAX_SEARCH_STEPS = 20_000_000


def find_cores(window: Window, settings: Analysis) -> dict[str, pd.DataFrame]:
    """The tables of `COLUMNS` for one window."""
    rows: dict[str, list[tuple]] = {name: [] for name in COLUMNS}
    if window.ballots.size:
        vertices = merge_twins(window.vectors, "hamming")
        for level in telling_levels(len(window.rollcalls), settings.levels.shares):
            clusters, variant = _maximal_groups(vertices, level)
            cores = _pick_cores(clusters, settings.levels)
            n_cores = cores.sum(axis=0)
            for rank, core in enumerate(cores, start=1):
                makeup = describe_makeup(window.parties[core])
                n_shared = np.count_nonzero(n_cores[core] > 1)
                rows["cores"].append((level, rank, core.sum(), makeup, n_shared, variant))
                members = sorted(zip(window.members[core], n_cores[core].tolist(), strict=True))
                rows["core_members"] += [(level, rank, *member) for member in members]
        split = top_split(vertices)
        rows["top_splits"].append(_describe_split(window, split))
        in_smaller = np.isin(np.arange(len(window.members)), split.sets[1])
        rows["split_sides"] += zip(window.members, in_smaller, strict=True)
    return {name: _as_table(rows[name], dtypes) for name, dtypes in COLUMNS.items()}


def telling_levels(n_rollcalls: int, shares: Iterable[float]) -> list[int]:
    """Fixed shares of the roll calls, rounded down, so that windows of any length compare."""
    return sorted({math.floor(round(share * n_rollcalls, 6)) for share in shares})


def _maximal_groups(vertices: Vertices, level: int) -> tuple[Flags, int]:
    """The level's maximal groups, as flags over members, and the variant that found them."""
    graph = level_graph(vertices, level)
    cliques, _ = all_cliques(graph, min(MAX_CLIQUES, MAX_SEARCH_STEPS // max(graph.n_edges, 1)))
    variant = 1
    if cliques is None:
        cliques, variant = thinned_cliques(graph, 2), 2
    groups = cliques.to_flags(len(graph.near) + 1)  # The spare column is for those in no node.
    # Ties among cores then follow the votes, and not the order of igraph's search.
    return groups[lexical_order(np.packbits(~groups, axis=1))].take(graph.node_of, axis=1), variant


def _pick_cores(groups: Flags, settings: LevelsSettings) -> Flags:
    """Largest first, passing over near-copies: most of a core must be in no core before it."""
    sizes = np.count_nonzero(groups, axis=1)
    order = np.argsort(-sizes, kind="stable")
    remaining = order[sizes[order] >= settings.min_size]
    picked: list[int] = []
    covered = np.zeros(groups.shape[1], bool)
    while len(remaining) and len(picked) < settings.max_cores:
        picked.append(remaining[0])
        covered |= groups[remaining[0]]
        n_covered = np.count_nonzero(groups[remaining] & covered, axis=1)
        remaining = remaining[2 * n_covered < sizes[remaining]]
    return groups[picked]


def _describe_split(window: Window, split: Split) -> tuple:
    parts = [
        (len(members), level, describe_makeup(window.parties[list(members)]))
        for members, level in zip(split.sets, split.levels, strict=True)
    ]
    return split.nontrivial, split.last_level, *parts[0], *parts[1]


def _as_table(rows: list[tuple], dtypes: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(dtypes)).astype(dtypes)
