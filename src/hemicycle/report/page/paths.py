"""Each member's path through the blocs, for the page's search."""

from typing import Any

import numpy as np
import pandas as pd

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.wording import MIN_CONFIDENCE, UNAFFILIATED


def list_members(chamber: ChamberResults) -> pd.DataFrame:
    """Everyone who entered a window, by id and in order of name. The page numbers them so."""
    members = chamber["blocs"].drop_duplicates("member")[["member", "name"]]
    return members.sort_values(["name", "member"]).set_index("member")


def trace_paths(chamber: ChamberResults, members: pd.DataFrame) -> list[dict[str, Any]]:
    """Each member's spells: first window, number of windows, bloc, party, and whether sure."""
    seats = chamber["blocs"].fillna({"party": UNAFFILIATED})
    member = members.index.get_indexer(seats["member"])
    window = chamber.windows.index.get_indexer(seats["window_id"])
    state = np.column_stack(
        [
            seats["bloc"].map(chamber.blocs["place"]),
            seats["party"].map(chamber.parties["place"]),
            seats["confidence"] >= MIN_CONFIDENCE,
        ]
    )
    order = np.lexsort([window, member])
    member, window, state = member[order], window[order], state[order]
    goes_on = (np.diff(member) == 0) & (np.diff(window) == 1) & ~np.diff(state, axis=0).any(axis=1)
    starts = np.flatnonzero(np.append(True, ~goes_on))
    spells = np.column_stack([window[starts], np.diff(starts, append=len(window)), state[starts]])
    by_member = np.split(spells, np.flatnonzero(np.diff(member[starts])) + 1)
    return [
        {"id": identifier, "name": name, "spells": own}
        for (identifier, name), own in zip(members["name"].items(), by_member, strict=True)
    ]
