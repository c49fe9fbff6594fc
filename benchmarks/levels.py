"""The level pattern beside networkx on the same levels, and the cores beside the DAA."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from benchmarks.chambers import duma_months
from benchmarks.timing import Comparison, cpu_seconds
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.cores import find_cores, telling_levels
from hemicycle.analysis.window.ensembles import run_daa
from hemicycle.clustering.levels import level_pattern

SETTINGS = Analysis(seed=0)

# The paper's sizes, with about as many levels as it asks for: elements, properties, levels.
PAPER_SIZES = [(30, 70, range(71)), (50, 70, range(21, 41)), (100, 100, range(41, 51))]
PAPER_SIZES += [(1000, 100, range(41, 42))]


def measure(data: Path) -> list[Comparison]:
    months = [month for month in duma_months(data) if "/2015-" in month.window_id]
    _cores(months[:1])  # Imports and compiled kernels load here, off the clock.
    _ensembles(months[:1])
    level_pattern([[0], [1]])

    rng = np.random.default_rng(1966)
    comparisons = []
    for n_elements, n_properties, levels in PAPER_SIZES:
        work = f"{n_elements:,} random elements, levels {levels[0]} to {levels[-1]}"
        rows = rng.integers(2, size=(n_elements, n_properties))
        comparisons.append(_beside_networkx(work, [(rows, levels)]))
    cases = [(m.vectors, telling_levels(len(m.rollcalls), SETTINGS.levels.shares)) for m in months]
    return [
        *comparisons,
        _beside_networkx(f"{len(months)} Duma months, the levels of the cores", cases),
        Comparison(
            f"Cores and top split, {len(months)} Duma months",
            cpu_seconds(partial(_cores, months)),
            "the DAA ensembles",
            cpu_seconds(partial(_ensembles, months)),
        ),
    ]


def _beside_networkx(work: str, cases: Sequence[tuple[NDArray, Sequence[int]]]) -> Comparison:
    """Both list the same clusters. networkx is handed the distances, which we must compute."""
    given = [(level_pattern(rows, levels=[]).distances, levels) for rows, levels in cases]
    ours: list[dict] = []
    theirs: list[dict] = []
    our_time = cpu_seconds(lambda: ours.extend(_pattern(*case) for case in cases))
    their_time = cpu_seconds(lambda: theirs.extend(_networkx_pattern(*case) for case in given))
    if ours != theirs:
        raise AssertionError(f"{work}: networkx lists other clusters.")
    return Comparison(f"Level pattern, {work}", our_time, "networkx find_cliques", their_time)


def _pattern(rows: NDArray, levels: Sequence[int]) -> dict:
    return level_pattern(rows, levels=levels).clusters


def _networkx_pattern(distances: NDArray, levels: Sequence[int]) -> dict:
    graph = nx.Graph()
    listed: set[tuple[int, ...]] = set()
    pattern = {}
    for lower, level in zip([-1, *levels], levels, strict=False):
        new_pairs = np.triu((lower < distances) & (distances <= level), 1)
        if new_pairs.any():
            graph.add_edges_from(np.argwhere(new_pairs).tolist())
            cliques = {tuple(sorted(clique)) for clique in nx.find_cliques(graph)} - listed
            listed |= cliques
            pattern[level] = sorted(cliques)
    return pattern


def _cores(months: list[Window]) -> None:
    for month in months:
        find_cores(month, SETTINGS)


def _ensembles(months: list[Window]) -> None:
    for month in months:
        run_daa(month.dissimilarities("euclidean"), SETTINGS, month.window_id)
