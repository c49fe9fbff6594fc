"""Members who change bloc and stay."""

import pandas as pd

_COLUMNS = [
    "member", "name", "window_id", "window_start", "from_bloc", "from_name", "to_bloc", "to_name",
    "n_windows", "party_before", "party_after",
]  # fmt: skip

CROWD = 0.1
"""For a member without a party: the share of the chamber that stands in for half of one."""


def find_movers(shifts: pd.DataFrame) -> pd.DataFrame:
    """Those who left their companions for others. What a whole party does is a change instead."""
    crossed = shifts[["n_left", "n_joined"]].min(axis=1) > shifts["n_along"]
    crowd = (shifts["n_party"] / 2).fillna(CROWD * shifts["n_chamber"]).clip(lower=2)
    return shifts.loc[crossed & (shifts["n_along"] < crowd), _COLUMNS].reset_index(drop=True)
