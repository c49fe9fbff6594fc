"""Ideal points against planted ones, and against Voteview's."""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.linalg import orthogonal_procrustes, sqrtm

from hemicycle import analyse, load_source
from hemicycle.clustering.ideal_points import Model, fit_ideal_points
from validation.printing import Row

SIZES = [(50, 60), (100, 500), (100, 2000), (450, 300), (450, 1000)]
"""Members and roll calls."""
FIRST_RECENT_CONGRESS = 107


def plant(
    n_members: int, n_rollcalls: int, n_axes: int, polarised: bool, rng: np.random.Generator
) -> tuple[NDArray[np.int8], NDArray[np.float64]]:
    """Votes, a tenth of them missed, and the true points. The second axis matters half as much."""
    points = rng.normal(size=(n_members, n_axes))
    if polarised:
        points[:, 0] += np.where(np.arange(n_members) % 2, 3, -3)
    points -= points.mean(axis=0)
    points = points @ np.linalg.inv(sqrtm(points.T @ points / n_members))
    slopes = rng.normal(size=(n_axes, n_rollcalls)) * np.array([[2.5], [1.25]])[:n_axes]
    log_odds = rng.normal(scale=1.5, size=n_rollcalls) + points @ slopes
    votes = np.where(rng.logistic(size=log_odds.shape) < log_odds, 1, -1)
    return (votes * (rng.random(votes.shape) > 0.1)).astype(np.int8), points


def covered(model: Model, truth: NDArray[np.float64]) -> NDArray[np.float64]:
    """On each true axis, the share of 95% intervals that hold the truth, turned to match."""
    n_axes = truth.shape[1]
    points, errors = model.points[:, :n_axes], model.standard_errors[:, :n_axes]
    turned = truth @ orthogonal_procrustes(truth, points)[0]
    return (np.abs(points - turned) < 1.96 * errors).mean(axis=0)


def coverage(seed: int) -> Iterator[Row]:
    """Eight chambers of each size and number of axes, half of them with two distant parties."""
    rng = np.random.default_rng(seed)
    for (n_members, n_rollcalls), n_axes in product(SIZES, (1, 2)):
        shares, n_right = [], 0
        for polarised in [False, True] * 4:
            votes, truth = plant(n_members, n_rollcalls, n_axes, polarised, rng)
            model = fit_ideal_points(votes, 2)[-1]
            shares.append(covered(model, truth))
            n_right += model.n_dimensions == n_axes
        yield {
            "Members": n_members,
            "Roll calls": n_rollcalls,
            "Axes": n_axes,
            "Covered": ", ".join(f"{share:.1%}" for share in np.mean(shares, axis=0)),
            "Axes counted rightly": f"{n_right} of {len(shares)}",
        }


def voteview(seed: int, data: Path) -> Iterator[Row]:
    """`dim1` against the Nokken-Poole scores, which are also estimated for each Congress."""
    folder = data / "voteview"
    for chamber in ("Senate", "House"):
        records = load_source(folder, "voteview", chamber=chamber)
        results = analyse(records, tables=["positions"], seed=seed)
        for term, positions in results["positions"].groupby("term", sort=False):
            if int(term) >= FIRST_RECENT_CONGRESS:
                members = pd.read_csv(folder / f"{chamber[0]}{int(term):03}_members.csv")
                scores = members.groupby("bioguide_id")["nokken_poole_dim1"].mean()
                correlation = positions["dim1"].corr(positions["member"].map(scores))
                yield {"Chamber": chamber, "Congress": term, "Correlation": correlation}
