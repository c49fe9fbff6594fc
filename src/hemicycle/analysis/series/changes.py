"""Lasting steps in complexity."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import Analysis

PENALTY = 4
"""For each step, times the noise's variance and the log of the number of windows."""
MIN_STEP = 0.05
"""A smaller step in complexity is within about two seed errors."""

_COLUMNS = ["window_id", "kind", "before", "after", "strength", "description"]


def find_steps(settings: Analysis, *, unsmoothed: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Rows for the table `changes`, each at the first window after its step."""
    values = unsmoothed[(unsmoothed["method"] == "daa") & unsmoothed["disjoint"]]
    chambers = values.groupby("chamber", sort=False)
    steps = [step for _, series in chambers for step in _steps(series, settings.blocs.min_stay)]
    types = dict.fromkeys(_COLUMNS, "str") | {"strength": "float64"}
    return {"complexity_changes": pd.DataFrame(steps, columns=_COLUMNS).astype(types)}


def _steps(series: pd.DataFrame, min_stay: int) -> Iterator[tuple]:
    values = series["complexity"].to_numpy(float)
    edges = _stretch_edges(values, min_stay)
    means = [values[start:stop].mean() for start, stop in pairwise(edges)]
    for edge, (before, after) in zip(edges[1:-1], pairwise(means), strict=True):
        if abs(after - before) >= MIN_STEP:
            verb = "rose" if after > before else "fell"
            sentence = f"Complexity {verb} from a mean of {before:.2f} to {after:.2f}."
            window_id, step = series["window_id"].iloc[edge], abs(after - before)
            yield window_id, "complexity", f"{before:.2f}", f"{after:.2f}", step, sentence


def _stretch_edges(values: NDArray[np.float64], min_stay: int) -> list[int]:
    """Where stretches of a constant mean start, and where the last ends (PELT)."""
    if len(values) < 2 * min_stay or np.ptp(values) == 0:
        return [0, len(values)]
    from ruptures import KernelCPD  # It is slow to import, and short series do without.

    # Differences between neighbours measure the noise almost regardless of the steps.
    variance = np.mean(np.diff(values) ** 2) / 2
    search = KernelCPD("linear", min_size=min_stay).fit(values[:, None])
    return [0, *search.predict(pen=PENALTY * variance * np.log(len(values)))]
