"""A dataset's results, one chamber at a time: the unit that everything is reported by."""

from collections import Counter
from functools import cached_property
from typing import Any

import pandas as pd

from hemicycle.analysis.settings import Analysis
from hemicycle.report.content.groups import describe_groups
from hemicycle.report.content.tables import DatasetTables
from hemicycle.report.content.wording import period, window_noun

_DAY = pd.Timedelta(days=1)


class ChamberResults:
    """The rows of a dataset's tables that belong to one chamber."""

    def __init__(self, results: DatasetTables, name: str) -> None:
        self.results, self.name = results, name
        self.about = results.about
        title = self.about["title"]
        self.title: str = title if name in title else f"{title}: {name}"
        given = self.about["settings"]
        self.settings = Analysis.model_validate({key: given[key] for key in Analysis.model_fields})
        self.unit = window_noun(*self.settings.window.spans)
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

    def read(self, name: str, window_ids: list[str]) -> pd.DataFrame:
        """A table's rows for some windows."""
        table = self.results[name]
        return table[table["window_id"].isin(window_ids)]

    @cached_property
    def calendar(self) -> pd.DataFrame:
        """Every window by its id, usable or not, with a `label` and its place on a time axis."""
        windows = self["windows"].set_index("window_id")
        start = windows["window_start"].astype("datetime64[s]")
        stop = windows["window_end"].astype("datetime64[s]") + _DAY
        middle = start + (stop - start) / 2
        # Windows of so many roll calls can share their days, and must not share a place.
        same = middle.groupby(middle)
        nudge = (same.cumcount() + 0.5) / same.transform("size") - 0.5
        label = pd.Series(map(period, windows["window_start"], windows["window_end"]), start.index)
        label[label.duplicated(keep=False)] += " (" + label.index.to_series() + ")"
        time = (middle + nudge * _DAY / 2).dt.round("min")
        return windows.assign(label=label, start=start, stop=stop, time=time)

    @cached_property
    def windows(self) -> pd.DataFrame:
        """The windows that have a value, by id, with the DAA's results."""
        return self.series("daa")

    def series(self, method: str) -> pd.DataFrame:
        table = self["complexity"].dropna(subset="complexity")
        rows = table[table["method"] == method].set_index("window_id")
        return rows.join(self.calendar[["label", "start", "stop", "time"]])

    def terms(self, method: str) -> pd.DataFrame:
        return self["terms"][self["terms"]["method"] == method]

    @cached_property
    def time_range(self) -> tuple[pd.Timestamp, pd.Timestamp]:
        """From the first window with a value to the last, short of the next day's tick."""
        return self.windows["start"].min(), self.windows["stop"].max() - pd.Timedelta(minutes=1)

    @cached_property
    def events(self) -> list[dict[str, Any]]:
        """The user's own dates that fall within the chamber's time, in order."""
        first, last = self.calendar["start"].min(), self.calendar["stop"].max()
        given = self.about["settings"]["events"]
        events = [event | {"date": pd.Timestamp(event["date"])} for event in given]
        return sorted((e for e in events if first <= e["date"] <= last), key=lambda e: e["date"])

    @cached_property
    def changes(self) -> pd.DataFrame:
        """Lasting changes in order of time, each with its window's `label` and `start`."""
        changes = self["changes"].astype({"window_id": "str"})
        located = changes.join(self.calendar[["label", "start"]], on="window_id")
        return located.sort_values("start", kind="stable")

    @cached_property
    def _groups(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        return describe_groups(self["bloc_summary"], self["bloc_parties"], self["bloc_flows"])

    @property
    def blocs(self) -> pd.DataFrame:
        return self._groups[0]

    @property
    def parties(self) -> pd.DataFrame:
        return self._groups[1]

    @cached_property
    def line_ups(self) -> pd.Series:
        """Each window's set of blocs."""
        line_ups = self["bloc_summary"].groupby("window_id")["bloc"].agg(frozenset)
        return line_ups[self.windows.index]

    @cached_property
    def typical(self) -> str:
        """A window with the usual number of blocs, the usual blocs, and their usual sizes."""
        usual = self.line_ups[_commonest(self.line_ups.map(len))]
        alike = self["bloc_summary"]["window_id"].isin(usual.index[_commonest(usual)])
        blocs = self["bloc_summary"][alike]
        oddness = (
            blocs["n_members"] - blocs.groupby("bloc")["n_members"].transform("median")
        ).abs()
        windows = self.windows.assign(oddness=oddness.groupby(blocs["window_id"]).sum())
        return windows.sort_values(["oddness", "n_rollcalls"], ascending=[True, False]).index[0]

    @property
    def could_show_moves(self) -> bool:
        """Whether there are enough windows, side by side, for a stay before and after a move."""
        usual = (self.windows["stop"] - self.windows["start"]).median()
        n_abreast = min(len(self.windows), round((self.time_range[1] - self.time_range[0]) / usual))
        return n_abreast >= 2 * self.settings.blocs.min_stay

    @property
    def has_parties(self) -> bool:
        return not self["cohesion"].empty


def _commonest(values: pd.Series) -> pd.Series:
    """Which of the values are as frequent as any."""
    counts = values.map(Counter(values))
    return counts == counts.max()


def split_chambers(results: DatasetTables) -> list[ChamberResults]:
    """Those that have a usable window, the one with the most ballots first."""
    usable = results["windows"][results["windows"]["reason"].isna()]
    ballots = (usable["n_members"] * usable["n_rollcalls"]).groupby(usable["chamber"]).sum()
    names = ballots.sort_values(ascending=False, kind="stable").index
    return [ChamberResults(results, name) for name in names]
