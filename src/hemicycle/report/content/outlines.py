"""Series as lines and bands that stop where a term ends or the data pauses."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Outline = tuple[NDArray[np.float64], NDArray[np.float64]]
"""Times and heights."""


def trace_lines(windows: pd.DataFrame, column: str) -> list[Outline]:
    stretches = windows.dropna(subset=column).groupby("stretch")
    return [(rows["time"].to_numpy(), rows[column].to_numpy(float)) for _, rows in stretches]


def trace_bands(windows: pd.DataFrame, stem: str) -> list[Outline]:
    """Polygons between `<stem>_low` and `<stem>_high`. Even a single window gets one."""
    low, high = f"{stem}_low", f"{stem}_high"
    bands = []
    for _, rows in windows.dropna(subset=low).groupby("stretch"):
        times = np.concatenate([rows["start"].iloc[:1], rows["time"], rows["stop"].iloc[-1:]])
        floor, ceiling = (np.pad(rows[edge].to_numpy(float), 1, "edge") for edge in (low, high))
        bands.append((np.append(times, times[::-1]), np.append(floor, ceiling[::-1])))
    return bands


def trace_term_means(windows: pd.DataFrame, means: pd.Series) -> list[Outline]:
    """A flat line over each term's windows. `means` is indexed by term."""
    return [
        (np.array([rows["start"].min(), rows["stop"].max()]), np.full(2, means[term], float))
        for (term, _), rows in windows.groupby(["term", "stretch"])
        if term in means.index
    ]


def joined(outlines: Iterable[Outline]) -> Outline:
    """As one line, with a gap after each part."""
    times, heights = [np.empty(0)], [np.empty(0)]
    for part_times, part_heights in outlines:
        times += [part_times, part_times[-1:]]
        heights += [part_heights, np.array([np.nan])]
    return np.concatenate(times), np.concatenate(heights)
