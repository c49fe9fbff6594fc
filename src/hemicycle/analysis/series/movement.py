"""Whether a series moves more than luck explains, and where it stands out."""

from typing import NamedTuple

import numpy as np
import pandas as pd

SIGNIFICANCE = 0.05


class Movement(NamedTuple):
    n_tested: int
    change_p: float = np.nan
    real_share: float = np.nan
    peak_window: str | None = None
    trough_window: str | None = None


def measure_movement(series: pd.DataFrame) -> Movement:
    """Cochran's test of equal means, and Higgins's I², on windows that share no roll call.

    `series` is in order of time, with `standardised`, its `variance` and that one's `degrees`.
    """
    from scipy.special import fdtrc, stdtr

    tested = series[series["disjoint"]]
    n, degrees = len(tested), series["degrees"].iloc[0]
    if n < 2:
        return Movement(n)
    ratio = scatter_over_luck(tested)
    change_p = float(fdtrc(n - 1, degrees, ratio))
    real_share = 1 - 1 / max(ratio, 1)
    if change_p >= SIGNIFICANCE:
        return Movement(n, change_p, real_share)

    def standing_out(sign: int) -> str | None:
        """The most extreme window, unless the extreme of so many could be as far out by luck."""
        window = series.iloc[(sign * series["standardised"]).argmax()]
        others = tested[tested["window_id"] != window["window_id"]]
        weights = 1 / others["variance"]
        gap = sign * (window["standardised"] - np.average(others["standardised"], weights=weights))
        chance = stdtr(degrees, -gap / np.sqrt(window["variance"] + 1 / weights.sum()))
        return window["window_id"] if chance * len(series) < SIGNIFICANCE else None

    return Movement(n, change_p, real_share, standing_out(1), standing_out(-1))


def scatter_over_luck(series: pd.DataFrame) -> float:
    """The variance between independent windows, as a multiple of what luck alone would give."""
    if len(series) < 2:
        return 0
    values, weights = series["standardised"], 1 / series["variance"]
    squares = (weights * (values - np.average(values, weights=weights)) ** 2).sum()
    return float(squares / (len(series) - 1))
