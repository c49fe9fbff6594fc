"""A default ensemble on one core, beside the compiled textbook DAA and beside K-means."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans

from benchmarks.chambers import duma_months, house_months, parliament_months
from benchmarks.textbook import textbook_ensemble
from benchmarks.timing import Comparison, cpu_seconds
from hemicycle import DAA
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.ensembles import run_daa

TEXTBOOK = "compiled textbook DAA"
KMEANS = "100 K-means fits"

Method = Callable[[Window], object]


def measure(data: Path) -> Iterator[Comparison]:
    work, (ours, fit, kmeans, textbook) = "DAA, 6th Duma, 51 months", _on_duma(data)
    yield Comparison(work, ours, TEXTBOOK, textbook, 60)
    yield Comparison(work, ours, KMEANS, kmeans, 2)
    yield Comparison("`DAA.fit`, with `labels_`, on the same", fit, KMEANS, kmeans, 2)
    for name, months in (
        ("110th House", house_months(data)),
        ("European Parliament", parliament_months(data)),
    ):
        work = f"DAA, {name}, {len(months)} months"
        ours, kmeans, textbook = _in_turns([ensemble, _kmeans, _textbook], months)
        yield Comparison(work, ours, TEXTBOOK, textbook, 15)
        yield Comparison(work, ours, KMEANS, kmeans, 1)


def textbook_on_duma(data: Path) -> float:
    return _on_duma(data)[-1]


def ensemble(window: Window) -> float:
    return run_daa(window.dissimilarities("euclidean"), Analysis(), window.window_id).complexity()


@cache
def _on_duma(data: Path) -> list[float]:
    return _in_turns([ensemble, _fit, _kmeans, _textbook], duma_months(data))


def _in_turns(methods: list[Method], windows: list[Window]) -> list[float]:
    """Each method's total time. They take each window in turn, as a machine's speed drifts."""
    for method in methods:
        method(windows[0].take_members(np.arange(60)))  # Compile, or load what is compiled.
    seconds = [[cpu_seconds(partial(method, window)) for method in methods] for window in windows]
    return np.sum(seconds, axis=0).tolist()


def _textbook(window: Window) -> float:
    return textbook_ensemble(window.vectors).complexity()


def _fit(window: Window) -> float:
    return DAA(random_state=0).fit(window.vectors).complexity_


def _kmeans(window: Window) -> None:
    points = window.vectors.astype(float)
    n_distinct = len({row.tobytes() for row in points})
    for n_classes, seed in product(range(2, min(11, n_distinct) + 1), range(10)):
        KMeans(n_classes, n_init=1, random_state=seed).fit(points)
