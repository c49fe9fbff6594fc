"""The stage that links the terms' blocs, and writes the tables that users read."""

import logging

import pandas as pd

from hemicycle.analysis.makeup import NO_PARTY, describe_makeup
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.term.blocs.divides import rank_anew
from hemicycle.analysis.term.blocs.identity import identify_blocs
from hemicycle.analysis.term.blocs.settings import BlocSettings

_TERM = ["chamber", "term"]
_BLOC = [*_TERM, "bloc", "bloc_name"]
_EXTENT = ["start", "end", "first_rollcall", "last_rollcall"]
_ROUTE = ["from_bloc", "from_name", "to_bloc", "to_name"]
_COLUMNS = {
    "blocs": [
        *("window_id", "window_start", "member", "name", "party", "bloc", "bloc_name"),
        *("confidence", "wing", "agreement"),
    ],
    "movers": [
        *("member", "name", "window_id", "window_start", *_ROUTE, "n_windows"),
        *("party_before", "party_after", *_TERM, "date", "earliest", "latest"),
        *("rollcall", "position", "share_before", "share_after", "party_changed", "alone"),
    ],
    "term_blocs": [*_BLOC, "colour", *_EXTENT, "n_members", "makeup"],
    "bloc_spells": [
        *(*_TERM, "member", "name", "party", "bloc", "bloc_name", "wing", *_EXTENT),
        *("n_votes", "agreement", "confidence"),
    ],
    "wings": [*_BLOC, "wing", "n_members", "makeup", "n_apart", "n_rollcalls"],
    "defining_rollcalls": [
        *(*_BLOC, "wing", "rank", "rollcall", "date", "title", "vote", "share", "share_others"),
        *("yes", "no", "abstain", "absent"),
    ],
    "divides": [
        *("window_id", "bloc_a", "bloc_b", "rank", "rollcall", "date", "title", "separation"),
        *("yes_a", "no_a", "abstain_a", "absent_a", "yes_b", "no_b", "abstain_b", "absent_b"),
        "mostly_attendance",
    ],
}


class Register:
    """What each term's blocs are numbered and called in the end."""

    def __init__(self, stretches: pd.DataFrame, spells: pd.DataFrame, own: BlocSettings) -> None:
        self.identities = identify_blocs(stretches, spells)
        self._names = own.names
        given = stretches["bloc_name"]
        names = given.replace(own.names)
        colours = names.map(own.colours).fillna(given.map(own.colours)).astype("str")
        self.stretches = self.renumber(stretches.assign(bloc_name=names, colour=colours), "bloc")
        if unknown := {*own.names, *own.colours} - {*given, *names, *spells["wing"].dropna()}:
            logging.getLogger(__name__).warning(
                "No bloc or wing is called %s. The tables `term_blocs` and `wings` list the names.",
                " or ".join(f"“{name}”" for name in sorted(unknown)),
            )

    def renumber(self, table: pd.DataFrame, *columns: str) -> pd.DataFrame:
        lasting = self.identities.set_index([*_TERM, "term_bloc"])["bloc"].astype("Int64")
        for column in columns:
            keys = pd.MultiIndex.from_frame(table[[*_TERM, column]].fillna({column: -1}))
            numbers = lasting.reindex(keys).array
            table = table.assign(**{column: numbers.astype(table[column].dtype)})
        return table

    def stretch_at(self, table: pd.DataFrame, bloc: str, positions: pd.Series) -> pd.DataFrame:
        """Each row's `bloc_name` and `colour` at a roll call, or at the nearest before it."""
        asked = table[_TERM].assign(bloc=table[bloc].fillna(-1).astype("int64"), at=positions)
        known = self.stretches.sort_values("first_rollcall")
        asked = asked.sort_values("at", kind="stable")
        found = pd.merge_asof(
            asked, known, left_on="at", right_on="first_rollcall", by=[*_TERM, "bloc"]
        )
        return found[["bloc_name", "colour"]].set_axis(asked.index)

    def label(self, table: pd.DataFrame, position: str) -> pd.DataFrame:
        table = self.renumber(table, "bloc")
        table = table.join(self.stretch_at(table, "bloc", table[position]))
        return table.assign(wing=table["wing"].replace(self._names))

    def label_route(self, table: pd.DataFrame) -> pd.DataFrame:
        table = self.renumber(table, "from_bloc", "to_bloc")
        return table.assign(
            from_name=self.stretch_at(table, "from_bloc", table["position"] - 1)["bloc_name"],
            to_name=self.stretch_at(table, "to_bloc", table["position"])["bloc_name"],
        )


def trace_blocs(
    settings: Analysis, *, windows: pd.DataFrame, members: pd.DataFrame, **found: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """`found` holds the tables of `find_blocs`. `windows` is in order of chamber and time."""
    register = Register(found["term_stretches"], found["term_spells"], settings.blocs)
    starts = windows[["window_id", "window_start"]].assign(order=range(len(windows)))

    def named(table: pd.DataFrame) -> pd.DataFrame:
        table = table.merge(members[["member", "name"]].astype("str"), how="left")
        return table.assign(name=table["name"].fillna(table["member"]))

    seats = named(register.label(found["window_blocs"], "position")).merge(starts)
    seats = seats.sort_values(["order", "bloc", "member"], ignore_index=True)
    in_blocs = seats.dropna(subset="bloc").astype({"bloc": "int64"}).fillna({"party": NO_PARTY})
    # Members who came or went within a window could otherwise know its bloc by another name.
    usual = in_blocs.groupby(["order", "bloc"])["position"].transform("median")
    labels = register.stretch_at(in_blocs, "bloc", usual.astype("int64"))
    in_blocs[["bloc_name", "colour"]] = labels
    seats["bloc_name"] = labels["bloc_name"]
    spells = named(register.label(found["term_spells"], "last_rollcall"))
    spells["order"] = spells.groupby(_TERM, sort=False).ngroup()
    divides = register.renumber(found["window_divides"], "bloc_a", "bloc_b")
    tables = {
        "blocs": seats,
        "movers": named(register.label_route(found["term_moves"])).merge(starts, how="left"),
        "term_blocs": register.stretches,
        "bloc_spells": spells.sort_values(["order", "member", "first_rollcall"], ignore_index=True),
        "wings": register.label(found["term_wings"], "last_rollcall"),
        "defining_rollcalls": register.label(found["term_defining"], "position"),
        "divides": rank_anew(divides, in_blocs, settings.blocs.n_divides),
    }
    return {name: table[_COLUMNS[name]] for name, table in tables.items()} | {
        "bloc_summary": _summarise(in_blocs),
        "bloc_parties": _count(in_blocs, "window_id", "bloc", "party"),
        "bloc_flows": _count_flows(in_blocs, seats),
        "bloc_identities": register.identities,
        "bloc_events": register.label_route(found["term_events"]),
    }


def _summarise(seats: pd.DataFrame) -> pd.DataFrame:
    blocs = seats.groupby(["window_id", "bloc", "bloc_name"], sort=False)
    summary = blocs.agg(
        n_members=("member", "size"),
        makeup=("party", lambda parties: describe_makeup(parties.tolist())),
        attendance=("attendance", "mean"),
        colour=("colour", "first"),
    )
    return summary.reset_index()


def _count_flows(in_blocs: pd.DataFrame, seats: pd.DataFrame) -> pd.DataFrame:
    """Between each window and the chamber's next, for the members who are in a bloc in both."""
    windows = seats.drop_duplicates("window_id")
    following = windows.groupby("chamber")["window_id"].shift(-1)
    steps = pd.DataFrame({"from_window": windows["window_id"], "to_window": following}).dropna()
    before = in_blocs[["order", "window_id", "member", "bloc"]].rename(
        columns={"window_id": "from_window", "bloc": "from_bloc"}
    )
    after = in_blocs[["window_id", "member", "bloc"]].rename(
        columns={"window_id": "to_window", "bloc": "to_bloc"}
    )
    flows = steps.merge(before).merge(after)
    return _count(flows, "from_window", "to_window", "from_bloc", "to_bloc")


def _count(seats: pd.DataFrame, *keys: str) -> pd.DataFrame:
    counts = seats.groupby(["order", *keys]).size()
    return counts.reset_index(name="n_members").drop(columns="order")
