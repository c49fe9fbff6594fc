"""What a source says of members and roll calls beyond what every dataset has."""

import numpy as np
import pandas as pd

from hemicycle.ballots import VOTES
from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import ROLLCALL_ROLES, VOTER_ROLES

RESERVED_NAMES = {*ROLLCALL_ROLES, *VOTER_ROLES, *VOTES, "vote", "record", "excluded", "dated_in"}


def attributes_in(table: pd.DataFrame, names: set[str]) -> pd.DataFrame:
    """The named columns that a table of voters or roll calls has, apart from it."""
    if taken := sorted(names & RESERVED_NAMES):
        raise HemicycleError(f"An attribute cannot be called {taken[0]!r}. Choose another name.")
    attributes = table[sorted(names.intersection(table))].fillna("").astype("str")
    if "is_main" in attributes:
        attributes["is_main"] = attributes["is_main"].str.lower()
    return attributes


def commonest(values: pd.DataFrame, owner: pd.Series, ballots: np.ndarray) -> pd.DataFrame:
    """For each owner of rows, the value in each column that most ballots bear; null if none."""
    chosen = {}
    for name, column in values.items():
        rows = pd.DataFrame({"owner": owner, "value": column, "ballots": ballots})
        rows = rows[(rows["value"] != "") & (rows["ballots"] > 0)]
        counts = rows.groupby(["owner", "value"], as_index=False)["ballots"].sum()
        best = counts.sort_values("ballots", kind="stable").drop_duplicates("owner", keep="last")
        chosen[name] = best.set_index("owner")["value"]
    return pd.DataFrame(chosen)
