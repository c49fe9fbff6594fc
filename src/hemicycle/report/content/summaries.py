"""Means over a chamber's windows, which the page and the figures both show."""

import pandas as pd

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.palette import HUES
from hemicycle.report.content.wording import UNAFFILIATED

COHESION = {"rice": "Rice index", "agreement_index": "Agreement index", "attendance": "Attendance"}
YARDSTICKS = COHESION | {"modularity": "Modularity of parties", "n_rollcalls": "Roll calls held"}
COMPARISON = {
    "ari_between_runs": "Agreement between runs",
    "ari_with_parties": "Agreement with parties",
    "largest_class": "Members in the largest class",
}


def depth_profile(chamber: ChamberResults) -> pd.DataFrame:
    """At each depth, the DAA's median complexity and the range of the middle 80% of windows."""
    depths = chamber["depths"]
    by_depth = depths[depths["method"] == "daa"].groupby("depth")["complexity"]
    shares = {"low": 0.1, "median": 0.5, "high": 0.9}
    return pd.DataFrame({name: by_depth.quantile(q) for name, q in shares.items()}).reset_index()


def compare_methods(chamber: ChamberResults) -> pd.DataFrame:
    """For each method and class count, the means of those `COMPARISON` measures that exist."""
    means = chamber["comparison"].groupby(["method", "n_classes"])[list(COMPARISON)].mean()
    return means.dropna(axis=1, how="all").reset_index()


def dated_cohesion(chamber: ChamberResults) -> pd.DataFrame:
    """`cohesion` with its windows' dates."""
    dates = chamber.windows[["chamber", "term", "window_start", "window_end", "time", "label"]]
    return chamber["cohesion"].join(dates, on="window_id").sort_values("time", kind="stable")


def party_series(chamber: ChamberResults) -> dict[str, pd.DataFrame]:
    """Cohesion in each window, for the parties that are large enough to have a hue."""
    cohesion = dated_cohesion(chamber)
    parties = chamber.parties.index.drop(UNAFFILIATED, errors="ignore")[: len(HUES)]
    return {party: cohesion[cohesion["party"] == party] for party in parties}


def party_means(chamber: ChamberResults) -> pd.DataFrame:
    """Each party's mean size and cohesion, with its colour, the largest first."""
    means = chamber["cohesion"].groupby("party")[["n_members", *COHESION]].mean()
    return chamber.parties[["name", "colour"]].join(means, how="inner")


def shuffled_mean(chamber: ChamberResults) -> float:
    """Mean complexity with ballots shuffled among all members, if they were."""
    if not chamber.settings.nulls.enabled:
        return float("nan")
    nulls = chamber["nulls"]
    return nulls.loc[nulls["null"] == "chamber", "complexity"].mean()
