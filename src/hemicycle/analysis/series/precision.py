"""Each window's standardised complexity, and how far luck moves it.

Draws from one group of roll calls differ by their members and seeds (the *draw variance*). Groups
share no roll call, so their means also differ by the luck of their roll calls (the *group
variance*). A window has too few groups to tell the second, so the windows of a series pool both.
"""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from hemicycle.analysis.window.settings import NULLS

SERIES = ["chamber", "series", "method"]
"""Rows that agree in these columns are one series."""

PRIOR_DEGREES = 4
"""How many observations a first guess at a variance is worth, to carry the first windows."""
PRIOR_GROUP_VARIANCE = 0.5
"""As a share of the draw variance: towards the top of what real chambers show."""
_MIN_VARIANCE = 1e-6
"""Perfect discipline gives equal draws, whose weight must still be finite."""

_KEYS = ["window_id", "method"]
_SUMS = ["draw_squares", "draw_degrees", "group_squares", "group_degrees", "draw_leakage"]


def add_standardised(
    table: pd.DataFrame, subsamples: pd.DataFrame, nulls: pd.DataFrame | None
) -> pd.DataFrame:
    """Add the value, its interval and the null bands to rows by window and method, in time order.

    They rest on the window and those before it, so that later data leave them as they are. For
    judging a series as a whole, `variance` and its `degrees` of freedom rest on all of it.
    """
    draws = table[[*SERIES, "window_id", "disjoint"]].join(
        _summarise_draws(subsamples), on=_KEYS, how="inner"
    )
    so_far = _pool(draws, _SUMS)
    variance, degrees = _luck(draws, so_far)
    low, high = interval(draws["standardised"], variance, degrees)
    columns = {
        "standardised": draws["standardised"],
        "standardised_error": variance**0.5,
        "standardised_low": low,
        "standardised_high": high,
    }
    draws["draw_variance"] = so_far["draw_squares"] / so_far["draw_degrees"]
    for null in NULLS:
        band = (np.nan, np.nan) if nulls is None else _band(draws, nulls[nulls["null"] == null])
        columns[f"null_{null}_low"], columns[f"null_{null}_high"] = band
    in_all = so_far.groupby([draws[key] for key in SERIES]).transform("last")
    columns["variance"], columns["degrees"] = _luck(draws, in_all)
    return table.join(pd.DataFrame(columns, draws.index, dtype=float))


def interval(
    centre: ArrayLike, variance: ArrayLike, degrees: ArrayLike
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Student's 95% interval, cut off at the ends of the scale."""
    from scipy.special import stdtrit

    middle = np.asarray(centre, float)
    margin = stdtrit(np.asarray(degrees, float), 0.975) * np.sqrt(np.asarray(variance, float))
    return np.maximum(middle - margin, 0), np.minimum(middle + margin, 1)


def _summarise_draws(subsamples: pd.DataFrame) -> pd.DataFrame:
    """By window and method: the mean of the groups' means, the design behind it, and `_SUMS`."""
    draws = subsamples.groupby([*_KEYS, "group"])["complexity"]
    sizes = draws.size()
    by_group = {"mean": draws.mean(), "squares": draws.var(ddof=0) * sizes, "size": sizes}
    groups = pd.DataFrame(by_group | {"share": 1 / sizes}).groupby(_KEYS)
    n_groups, n_draws, draw_share = groups.size(), groups["size"].sum(), groups["share"].mean()
    return pd.DataFrame(
        {
            "standardised": groups["mean"].mean(),
            "n_groups": n_groups,
            "n_draws": n_draws,
            # How much of the draw variance is left in a group's mean.
            "draw_share": draw_share,
            "draw_squares": groups["squares"].sum(),
            "draw_degrees": n_draws - n_groups,
            "group_squares": groups["mean"].var(ddof=0) * n_groups,
            "group_degrees": n_groups - 1,
            "draw_leakage": (n_groups - 1) * draw_share,
        }
    )


def _pool(windows: pd.DataFrame, columns: list[str]) -> pd.DataFrame:
    """Sums over each window and those before it in its series that do not overlap."""
    counted = windows[columns].mul(windows["disjoint"], axis=0)
    running = counted.groupby([windows[key] for key in SERIES]).cumsum()
    return running + (windows[columns] - counted)


def _luck(windows: pd.DataFrame, pooled: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Each window's variance and its degrees of freedom, by nested analysis of variance."""
    of_draw = pooled["draw_squares"] / pooled["draw_degrees"]
    degrees = pooled["group_degrees"] + PRIOR_DEGREES
    excess = pooled["group_squares"] - pooled["draw_leakage"] * of_draw
    of_group = (excess + PRIOR_DEGREES * PRIOR_GROUP_VARIANCE * of_draw) / degrees
    variance = (of_group.clip(lower=0) + windows["draw_share"] * of_draw) / windows["n_groups"]
    return variance.clip(lower=_MIN_VARIANCE), degrees


def _band(draws: pd.DataFrame, shuffles: pd.DataFrame) -> tuple[pd.Series, pd.Series]:
    """Where 95% of standardised values would lie if the shuffles' null model were true."""
    values = shuffles.assign(method="daa").groupby(_KEYS)["complexity"]
    sums = {"squares": values.var(ddof=0) * values.size(), "degrees": values.size() - 1}
    windows = draws.join(pd.DataFrame(sums | {"mean": values.mean()}), on=_KEYS, how="inner")
    pooled = _pool(windows, list(sums))
    degrees = pooled["degrees"] + PRIOR_DEGREES
    of_shuffle = (pooled["squares"] + PRIOR_DEGREES * windows["draw_variance"]) / degrees
    variance = of_shuffle * (1 / (windows["degrees"] + 1) + 1 / windows["n_draws"])
    low, high = interval(windows["mean"], variance.clip(lower=_MIN_VARIANCE), degrees)
    return pd.Series(low, windows.index), pd.Series(high, windows.index)
