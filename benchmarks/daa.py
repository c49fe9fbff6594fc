"""Default ensembles on one core, beside scikit-learn's K-means and the compiled textbook DAA."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import KMeans

from benchmarks.chambers import duma_months, house_months, parliament_months
from benchmarks.textbook import textbook_ensemble
from benchmarks.timing import Comparison, cpu_seconds
from hemicycle import DAA
from hemicycle.clustering.daa.ensemble import run_ensemble
from hemicycle.clustering.daa.graph import build_neighbourhood
from hemicycle.clustering.distances import dissimilarities
from hemicycle.clustering.kmeans import run_kmeans

SCIKIT_LEARN = "scikit-learn, 100 K-means fits"
TEXTBOOK = "compiled textbook DAA"
SEED = np.random.SeedSequence(0)


def measure(data: Path) -> Iterator[Comparison]:
    duma, house, parliament = (
        [window.vectors for window in months(data)]
        for months in (duma_months, house_months, parliament_months)
    )
    yield from compare(f"6th Duma, {len(duma)} months", duma)
    yield from compare(f"110th House, {len(house)} months", house)
    yield from compare(f"European Parliament, {len(parliament)} months", parliament)
    rng = np.random.default_rng(0)
    samples = [rng.permutation(rng.permutation(month)[:100], axis=1)[:, :15] for month in house]
    yield from compare(f"{len(samples)} samples of 100 members by 15 roll calls", samples)


def compare(name: str, matrices: list[NDArray]) -> Iterator[Comparison]:
    daa, fit, kmeans, theirs = _in_turns([_daa, _fit, _kmeans, _scikit_learn], matrices)
    yield Comparison(f"DAA, {name}", daa, SCIKIT_LEARN, theirs)
    yield Comparison("`DAA.fit`, with `labels_`, on the same", fit, SCIKIT_LEARN, theirs)
    yield Comparison("K-means on the same", kmeans, SCIKIT_LEARN, theirs)
    daa, textbook = _in_turns([_daa, textbook_ensemble], matrices[::10])
    yield Comparison("DAA on every tenth of them", daa, TEXTBOOK, textbook)


def _in_turns(methods: list[Callable[[NDArray], object]], matrices: list[NDArray]) -> list[float]:
    """Each method's total time. They take each matrix in turn, as a machine's speed drifts."""
    for method in methods:
        method(matrices[0][::8])  # Compile, or load what is compiled.
    seconds = [[cpu_seconds(partial(method, votes)) for method in methods] for votes in matrices]
    return np.sum(seconds, axis=0).tolist()


def _daa(votes: NDArray) -> float:
    return run_ensemble(build_neighbourhood(dissimilarities(votes, "euclidean")), SEED).complexity()


def _fit(votes: NDArray) -> float:
    return DAA(random_state=0).fit(votes).complexity_


def _kmeans(votes: NDArray) -> float:
    return run_kmeans(votes, SEED).complexity()


def _scikit_learn(votes: NDArray) -> None:
    points = votes.astype(float)
    n_distinct = len({row.tobytes() for row in points})
    for n_classes, seed in product(range(2, min(11, n_distinct) + 1), range(10)):
        KMeans(n_classes, n_init=1, random_state=seed).fit(points)
