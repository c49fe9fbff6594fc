"""What becomes of the blocs over a whole dataset."""

import pandas as pd

from hemicycle.analysis.makeup import NO_PARTY, describe_makeup
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.blocs.changes import find_changes
from hemicycle.analysis.term.blocs.identity import identify_blocs
from hemicycle.analysis.term.blocs.movers import find_movers
from hemicycle.analysis.term.blocs.naming import name_blocs
from hemicycle.analysis.term.blocs.shifts import find_shifts

_BLOCS = ["window_id", "window_start", "member", "name", "party", "bloc", "bloc_name", "confidence"]


def trace_history(
    settings: Analysis,
    *,
    windows: pd.DataFrame,
    window_blocs: pd.DataFrame,
    window_divides: pd.DataFrame,
    complexity_changes: pd.DataFrame,
    members: pd.DataFrame,
    rollcalls: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """The public tables on blocs, from those that `find_blocs` gave for each window.

    `windows` is in order of chamber and start.
    """
    windows = windows[windows["window_id"].isin(window_blocs["window_id"].unique())]
    seats = _seat_members(windows, window_blocs, members)
    apart = windows[windows["disjoint"]]
    shifts = find_shifts(
        seats[seats["window_id"].isin(apart["window_id"])], settings.blocs.min_stay
    )
    return {
        "blocs": seats[_BLOCS],
        "bloc_summary": _summarise(seats),
        "bloc_parties": _count_parties(seats),
        "bloc_flows": _count_flows(seats, windows),
        "movers": find_movers(shifts),
        "divides": _title_divides(window_divides, seats, rollcalls),
        "changes": find_changes(apart, complexity_changes, shifts, settings.blocs.min_stay),
    }


def _seat_members(
    windows: pd.DataFrame, window_blocs: pd.DataFrame, members: pd.DataFrame
) -> pd.DataFrame:
    """A row for each member in each window, in the windows' order, with blocs as identities."""
    texts = dict.fromkeys(["window_id", "member", "party"], "str")
    seats = windows[["window_id", "chamber", "term", "window_start"]].merge(
        window_blocs.astype(texts)
    )
    seats = seats.merge(members[["member", "name"]].astype("str"), how="left")
    seats["name"] = seats["name"].fillna(seats["member"])
    seats["window_bloc"], seats["bloc"] = seats["bloc"], identify_blocs(seats)
    seats["bloc_name"] = name_blocs(seats)
    seats["position"] = pd.factorize(seats["window_id"])[0]
    return seats.sort_values(["position", "bloc", "member"], ignore_index=True)


def _summarise(seats: pd.DataFrame) -> pd.DataFrame:
    blocs = seats.fillna({"party": NO_PARTY}).groupby(
        ["window_id", "bloc", "bloc_name"], sort=False
    )
    return blocs.agg(
        n_members=("member", "size"),
        makeup=("party", lambda parties: describe_makeup(parties.tolist())),
        attendance=("attendance", "mean"),
    ).reset_index()


def _count_parties(seats: pd.DataFrame) -> pd.DataFrame:
    seats = seats.fillna({"party": NO_PARTY})
    counts = seats.groupby(["position", "window_id", "bloc", "party"]).size()
    return counts.reset_index(name="n_members").drop(columns="position")


def _count_flows(seats: pd.DataFrame, windows: pd.DataFrame) -> pd.DataFrame:
    """Between each window and the chamber's next, for the members who are in both."""
    following = windows.groupby("chamber", dropna=False)["window_id"].shift(-1)
    steps = pd.DataFrame({"from_window": windows["window_id"], "to_window": following}).dropna()
    before = seats[["position", "window_id", "member", "bloc"]].rename(
        columns={"window_id": "from_window", "bloc": "from_bloc"}
    )
    after = seats[["window_id", "member", "bloc"]].rename(
        columns={"window_id": "to_window", "bloc": "to_bloc"}
    )
    keys = ["position", "from_window", "to_window", "from_bloc", "to_bloc"]
    counts = steps.merge(before).merge(after).groupby(keys).size()
    return counts.reset_index(name="n_members").drop(columns="position")


def _title_divides(
    divides: pd.DataFrame, seats: pd.DataFrame, rollcalls: pd.DataFrame
) -> pd.DataFrame:
    identities = seats.groupby(["window_id", "window_bloc"])["bloc"].first()
    divides = divides.astype({"window_id": "str", "rollcall": "str"})
    for side in ("bloc_a", "bloc_b"):
        keys = pd.MultiIndex.from_frame(divides[["window_id", side]])
        divides[side] = identities.reindex(keys).to_numpy()
    titles = rollcalls[["rollcall", "date", "title"]].astype({"rollcall": "str"})
    divides = divides.merge(titles, how="left")
    first = ["window_id", "bloc_a", "bloc_b", "rank", "rollcall", "date", "title"]
    return divides[first + divides.columns.drop(first).tolist()]
