"""A dataset's results, one chamber at a time."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from hemicycle.analysis.settings import Analysis
from hemicycle.ballots import VOTES
from hemicycle.report.content.colours import colour_blocs, colour_parties
from hemicycle.report.content.dates import Dates
from hemicycle.report.content.tables import DatasetTables
from hemicycle.report.content.timeline import in_days, lay_out_windows, window_noun


class ChamberResults:
    """The rows of a dataset's tables that belong to one chamber."""

    def __init__(self, results: DatasetTables, name: str, title: str) -> None:
        self.results, self.name, self.title = results, name, title
        self.about = results.about
        given = self.about["settings"]
        self.settings = Analysis.model_validate({key: given[key] for key in Analysis.model_fields})
        self._tables: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            table = self.results[name]
            if "chamber" in table:
                ours = table["chamber"] == self.name
            else:
                key = "window_id" if "window_id" in table else "from_window"
                ours = table[key].isin(self["windows"]["window_id"])
            self._tables[name] = table[ours]
        return self._tables[name]

    @cached_property
    def rollcalls(self) -> pd.DataFrame:
        """By `position` in time, from 1. Each has a `title`, even if the source gave none."""
        whole, subset = self.name, None
        if attribute := self.settings.split_by:
            whole, subset = self["windows"][["subset_of", "subset"]].iloc[0]
        rollcalls = self.results["rollcalls"]
        rollcalls = rollcalls[rollcalls["chamber"] == whole].reset_index(drop=True)
        titles = rollcalls["title"].fillna("")
        rollcalls = rollcalls.assign(
            position=rollcalls.index + 1,
            term="" if self.settings.pool_terms else rollcalls["term"],
            title=titles.mask(titles == "", "Roll call " + rollcalls["rollcall"].astype("str")),
        )
        rollcalls.index = rollcalls["position"].to_numpy()
        return rollcalls if pd.isna(subset) else rollcalls[rollcalls[attribute] == subset]

    def moments(self, positions: Iterable[int]) -> list[Any]:
        """The dates of these roll calls as text, or their positions if there are no dates."""
        rollcalls = self.rollcalls.loc[list(positions)]
        return list(self.dates.write(rollcalls["date"]) if self.is_dated else rollcalls["position"])

    @cached_property
    def is_dated(self) -> bool:
        return bool(self.rollcalls["date"].notna().any())

    @cached_property
    def is_alone(self) -> bool:
        """Whether the dataset has no other chamber, so that its counts are this one's."""
        return self.results["rollcalls"]["chamber"].nunique() == 1

    @cached_property
    def dates(self) -> Dates:
        return Dates(self.rollcalls)

    def ballots_in(self, rollcalls: pd.DataFrame) -> pd.DataFrame:
        """Rows of `votes`. Their `party` may be an attribute that the settings put in its place."""
        key = "date" if self.is_dated else "rollcall"  # The file has an index of its dates.
        columns = ["rollcall", "member", "party", "vote"]
        votes = self.results.select("votes", key, rollcalls[key].unique().tolist(), columns)
        if len(votes) > rollcalls[list(VOTES)].to_numpy().sum():  # Others share their days.
            votes = votes[votes["rollcall"].isin(rollcalls["rollcall"])]
        if (grouping := self.settings.group_by[0]) == "party":
            return votes
        groups = self.results["members"].set_index("member")[grouping]
        return votes.assign(party=votes["member"].map(groups))

    @cached_property
    def has_parties(self) -> bool:
        return bool(self["party_votes"]["party"].notna().any())

    @cached_property
    def calendar(self) -> pd.DataFrame:
        """Every window by its id, usable or not, with a `label` and its place on the time axis."""
        series = self["complexity"].groupby("window_id")["series"].first()
        windows = self["windows"].set_index("window_id").join(series)
        return lay_out_windows(windows, self.is_dated, self.dates)

    @cached_property
    def windows(self) -> pd.DataFrame:
        """The windows that were analysed, by id, with the DAA's results."""
        return self.series("daa")

    @cached_property
    def unit(self) -> str:
        """What to call a window."""
        return window_noun(self.calendar) if self.is_dated else "window"

    def series(self, method: str) -> pd.DataFrame:
        table = self["complexity"].dropna(subset="complexity")
        rows = table[table["method"] == method].set_index("window_id")
        return rows.join(self.calendar[["label", "start", "stop", "time", "stretch"]])

    def over_time(self, name: str) -> pd.DataFrame:
        """A table of windows in order of time, with their `label`, `time` and `stretch`."""
        places = self.calendar[["label", "time", "stretch"]]
        return self[name].join(places, on="window_id").sort_values("time", kind="stable")

    @cached_property
    def time_range(self) -> tuple[float, float]:
        """From the first window to the last, short of the next day's tick."""
        return self.calendar["start"].min(), self.calendar["stop"].max() - 0.001

    @cached_property
    def events(self) -> list[dict[str, Any]]:
        """The user's own dates that fall within the chamber's time, in order."""
        given = self.about["settings"]["events"] if self.is_dated else []
        events = [
            event | {"date": pd.Timestamp(event["date"]), "time": in_days([event["date"]])[0]}
            for event in given
        ]
        first, last = self.time_range
        return sorted((e for e in events if first <= e["time"] <= last), key=lambda e: e["time"])

    @cached_property
    def bloc_changes(self) -> pd.DataFrame:
        """In order of time, each `told` with its date, and with its `time` on the axis."""
        changes = self["changes"].query("kind == 'blocs'").astype({"window_id": "str"})
        changes = changes.drop(columns="term", errors="ignore")
        changes = changes.join(self.calendar[["label", "term", "start"]], on="window_id")
        days = in_days(changes["date"])
        time = np.where(np.isnan(days), changes["start"], days)
        told = [
            f"{change.description.removesuffix('.')}, {self._tell_change_time(change)}."
            for change in changes.itertuples()
        ]
        return changes.assign(time=time, told=told).sort_values("time", kind="stable")

    def _tell_change_time(self, change: Any) -> str:
        if pd.isna(change.earliest):
            return f"in {change.label}"
        return self.dates.tell(change.earliest, change.latest)

    @cached_property
    def party_colours(self) -> dict[str, str]:
        """By name, the largest party first."""
        return colour_parties(self["party_votes"], self.about["settings"]["party_colours"])

    @cached_property
    def bloc_colours(self) -> dict[str, str]:
        """By name."""
        return colour_blocs(
            self["bloc_spells"], self["term_blocs"], self.latest_names, self.party_colours
        )

    @cached_property
    def latest_names(self) -> dict[str, str]:
        """For each name that a bloc bore, the one with which it ended that term."""
        blocs = self["term_blocs"].sort_values("first_rollcall", kind="stable")
        latest = blocs.groupby(["term", "bloc"])["bloc_name"].transform("last")
        return dict(zip(blocs["bloc_name"], latest, strict=True)) | {name: name for name in latest}


def split_chambers(datasets: Iterable[DatasetTables]) -> list[ChamberResults]:
    """Each dataset's chambers, the one with the most ballots first. No two get the same title."""
    chambers = []
    for results in datasets:
        windows, title = results["windows"], _title_dataset(results)
        ballots = (windows["n_members"] * windows["n_rollcalls"]).groupby(windows["chamber"]).sum()
        for name in ballots.sort_values(ascending=False, kind="stable").index:
            is_told = not name or (len(ballots) == 1 and name in title)
            chambers.append(ChamberResults(results, name, title if is_told else f"{title}: {name}"))
    _tell_apart(chambers, [chamber.about["name"] for chamber in chambers])
    _tell_apart(chambers, range(1, len(chambers) + 1))
    return chambers


def _title_dataset(results: DatasetTables) -> str:
    """Unless the user chose it, a title gains the state or country that all members share."""
    title, places = results.about["title"], results["members"].filter(["state", "country"])
    shared = [place.iloc[0] for _, place in places.items() if (place == place.iloc[0]).all()]
    if not shared or results.about["settings"]["title"] or shared[0] in title:
        return title
    return f"{title} ({shared[0]})"


def _tell_apart(chambers: list[ChamberResults], marks: Iterable[object]) -> None:
    uses = Counter(chamber.title for chamber in chambers)
    for chamber, mark in zip(chambers, marks, strict=True):
        if uses[chamber.title] > 1:
            chamber.title += f" ({mark})"
