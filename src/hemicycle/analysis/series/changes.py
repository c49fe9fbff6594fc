"""The table of lasting steps in standardised complexity."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from hemicycle.analysis.series.steps import find_steps
from hemicycle.analysis.settings import Analysis
from hemicycle.clustering.seeds import derive_seed

LONGEST_RECESS = 700
"""In days, as some legislatures sit every other year. A longer pause is a hole in the data."""

_TYPES = (
    dict.fromkeys(["window_id", "earliest_window", "latest_window"], "str")
    | dict.fromkeys(["before", "after", "strength", "p"], "float64")
    | {"description": "str"}
)


def list_steps(settings: Analysis, *, unsmoothed: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Each step, at its first window. One may fall between adjoining terms with like subsamples."""
    windows = unsmoothed[unsmoothed["method"] == "daa"]
    pause = pd.to_datetime(windows["window_start"]) - pd.to_datetime(windows["window_end"]).shift()
    usable = windows[windows["disjoint"]].dropna(subset="standardised")
    comparable = usable[["chamber", "subsample_members"]].astype(str)
    comparable["holes"] = (pause.dt.days > LONGEST_RECESS).cumsum()
    stretch = (comparable != comparable.shift()).any(axis=1).cumsum()
    rows = [row for _, series in usable.groupby(stretch) for row in _describe(series, settings)]
    steps = pd.DataFrame(rows, columns=list(_TYPES)).astype(_TYPES)
    table = windows[["chamber", "term", "window_id", "window_start"]].merge(steps)
    starts = windows.set_index("window_id")["window_start"]
    for edge in ("earliest", "latest"):
        table[edge] = starts.loc[table[f"{edge}_window"]].array
    return {"complexity_changes": table}


def _describe(series: pd.DataFrame, settings: Analysis) -> Iterator[tuple]:
    ids = series["window_id"].to_numpy()
    values, variances = series[["standardised", "variance"]].to_numpy(float).T
    rng = np.random.default_rng(derive_seed(settings.seed, ids[0], "steps"))
    for *places, before, after, p in find_steps(values, variances, settings.blocs.min_stay, rng):
        verb = "rose" if after > before else "fell"
        sentence = f"Complexity {verb} from a mean of {before:.2f} to {after:.2f}."
        yield *ids[places], before, after, abs(after - before), p, sentence
