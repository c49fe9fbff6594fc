"""Series as lines and bands that stop at the end of a term, for the page and for print alike."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Outline = tuple[NDArray[np.datetime64], NDArray[np.float64]]
"""Times and heights."""


def term_lines(windows: pd.DataFrame, column: str) -> list[Outline]:
    terms = windows.dropna(subset=column).groupby("term", sort=False)
    return [(rows["time"].to_numpy(), rows[column].to_numpy()) for _, rows in terms]


def term_bands(windows: pd.DataFrame, null: str) -> list[Outline]:
    """Polygons from a term's first day to its last, so that even a single window has a band."""
    low, high = f"null_{null}_low", f"null_{null}_high"
    bands = []
    for _, rows in windows.dropna(subset=low).groupby("term", sort=False):
        edges = (rows["start"].iloc[:1], rows["time"], rows["stop"].iloc[-1:])
        times = np.concatenate([edge.to_numpy() for edge in edges])
        floor, ceiling = (np.pad(rows[edge].to_numpy(), 1, "edge") for edge in (low, high))
        bands.append((np.append(times, times[::-1]), np.append(floor, ceiling[::-1])))
    return bands


def term_means(terms: pd.DataFrame) -> list[Outline]:
    spans = np.array(terms[["term_start", "term_end"]], "datetime64[s]")
    spans[:, 1] += np.timedelta64(1, "D")
    return [(span, np.full(2, mean)) for span, mean in zip(spans, terms["complexity"], strict=True)]


def joined(outlines: Iterable[Outline]) -> Outline:
    """As one line, with a gap after each part."""
    times, heights = [np.empty(0, "datetime64[s]")], [np.empty(0)]
    for part_times, part_heights in outlines:
        times += [part_times, part_times[-1:]]
        heights += [part_heights, np.array([np.nan])]
    return np.concatenate(times), np.concatenate(heights)
