"""Selections and means that the page and the figures both show."""

import pandas as pd

from hemicycle.analysis.term.lines import MIN_GROUP_SIZE
from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.terms import TermResults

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


def term_means(chamber: ChamberResults, method: str = "daa") -> pd.DataFrame:
    """The rows of `terms` for one method, by term."""
    return chamber["terms"][chamber["terms"]["method"] == method].set_index("term")


def by_party(chamber: ChamberResults, table: pd.DataFrame) -> list[tuple[str, str, pd.DataFrame]]:
    """The name, colour and rows of each party in a table, the largest first."""
    rows_of = dict(list(table.groupby("party")))
    colours = chamber.party_colours
    return [(party, colours[party], rows_of[party]) for party in colours if party in rows_of]


def rank_rebels(loyalty: pd.DataFrame) -> pd.DataFrame:
    """Those whose party ever had a line, from the most rebellions down."""
    order = ["n_rebellions", "rebellion_rate", "name"]
    return loyalty[loyalty["n_votes"] > 0].sort_values(order, ascending=[False, False, True])


def leading_rebels(term: TermResults) -> pd.DataFrame:
    """A row for each member. One who changed party is listed with the one defied most."""
    loyalty = rank_rebels(term["loyalty"])
    totals = loyalty.filter(regex="^n_").groupby(loyalty["member"]).transform("sum")
    totals["rebellion_rate"] = totals["n_rebellions"] / totals["n_votes"]
    return rank_rebels(loyalty.assign(**totals).drop_duplicates("member"))


def party_cohesion(chamber: ChamberResults) -> pd.DataFrame:
    """`cohesion` over time, without parties too small to have a line."""
    rows = chamber.over_time("cohesion")
    return rows[rows["n_members"] >= MIN_GROUP_SIZE]
