"""An ensemble of independent divisive-agglomerative runs."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.daa.graph import Neighbourhood
from hemicycle.clustering.daa.runs import SplitRule, agglomerate, divide
from hemicycle.clustering.family import Family
from hemicycle.clustering.seeds import derive_seed


def run_ensemble(
    neighbourhood: Neighbourhood,
    seed: np.random.SeedSequence,
    *,
    n_dichotomies: int = 10,
    n_runs: int = 10,
    n_paths: int = 1000,
    split: SplitRule = "largest",
    n_threads: int = 1,
) -> Family:
    """The family of classifications of the members.

    A run depends on the seed and its own number alone, and goes through the same first steps at
    any depth. A smaller ensemble is therefore contained in a larger one.
    """

    def run(number: int) -> NDArray[np.int32]:
        rng = np.random.default_rng(derive_seed(seed, number))
        essential = divide(neighbourhood.graph, n_dichotomies, n_paths, split == "best_cut", rng)
        return agglomerate(neighbourhood, essential)

    with ThreadPoolExecutor(n_threads) as threads:
        runs = np.array(list((threads.map if n_threads > 1 else map)(run, range(n_runs))))
    depths = np.arange(1, min(n_dichotomies + 1, len(neighbourhood.graph.weight)))
    family = Family.from_runs(runs, np.repeat(depths, depths))
    return replace(family, classifications=family.classifications.take(neighbourhood.vertex_of, 1))
