"""Drawing windows from the stored ballots, a batch at a time."""

from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

from hemicycle.analysis.settings import WindowSettings
from hemicycle.analysis.vectors import BallotBox, Window, why_unusable
from hemicycle.analysis.windows import Period, plan_windows, select_rollcalls
from hemicycle.errors import HemicycleError

_WHY_LEFT_OUT = {
    "nobody voted": "Nobody voted in them.",
    "lopsided": "Their losing side is smaller than window.min_minority.",
    "between windows": "They fall between windows, as the step is longer than the length.",
    "seldom there": "Too seldom in office or voting in a window. Each window counts them anew.",
}


class WindowLedger:
    """Draws windows, and keeps the account of each, usable or not."""

    def __init__(self, rollcalls: pd.DataFrame, settings: WindowSettings) -> None:
        self._settings = settings
        selected, self._left_out = select_rollcalls(rollcalls, settings)
        self._periods = periods = plan_windows(selected, settings)
        covered = set().union(*(period.rollcalls for period in periods))
        self._left_out["between windows"] = len(selected) - len(covered)
        self._rows: dict[str, dict[str, Any]] = {period.window_id: {} for period in periods}
        self.batches: dict[str, list[Period]] = {}
        for period in periods:
            self.batches.setdefault(period.batch, []).append(period)

    def draw(self, batch: str, read_votes: Callable[..., pd.DataFrame]) -> Iterator[Window]:
        """The batch's usable windows. `read_votes` takes a first and a last day."""
        periods = self.batches[batch]
        first = min(period.window_start for period in periods)
        last = max(period.window_end for period in periods)
        return self._draw(periods, BallotBox(read_votes(first, last)))

    def draw_all(self, votes: pd.DataFrame) -> Iterator[Window]:
        """Every usable window of ballots that are in memory, by chamber and date."""
        return self._draw(self._periods, BallotBox(votes))

    def _draw(self, periods: list[Period], box: BallotBox) -> Iterator[Window]:
        for period in periods:
            window, n_left_out = box.draw(period, self._settings)
            reason = why_unusable(window, self._settings)
            row = self._rows[period.window_id]
            row.update(period._asdict(), n_members=len(window.members))
            row.update(n_members_left_out=n_left_out, n_rollcalls=len(row.pop("rollcalls")))
            row.update(reason=reason)
            if reason is None:
                yield window

    def table(self) -> pd.DataFrame:
        """Every window drawn. It is an error if none is usable."""
        windows = pd.DataFrame(self._rows.values())
        if windows.empty or windows["reason"].notna().all():
            raise HemicycleError(f"No window is usable: {self._remedy(windows)}.")
        return windows.astype({"reason": "str"})

    def exclusions(self) -> pd.DataFrame:
        """Rows for the quality table: what was read but not analysed."""
        windows = self.table()
        rows = [
            ("Roll calls left out", count, _WHY_LEFT_OUT[cause])
            for cause, count in self._left_out.items()
        ]
        seldom = windows.loc[windows["reason"].isna(), "n_members_left_out"].sum()
        rows.append(("Members left out", seldom, _WHY_LEFT_OUT["seldom there"]))
        for reason, count in windows["reason"].value_counts().sort_index().items():
            rows.append(("Windows without a value", count, f"They have {reason}."))
        return pd.DataFrame([row for row in rows if row[1]], columns=["check", "count", "detail"])

    def _remedy(self, windows: pd.DataFrame) -> str:
        settings = self._settings
        if windows.empty and settings.min_minority:
            return "every roll call is lopsided. Lower window.min_minority"
        if windows.empty:
            return "nobody voted yes, no or abstain in any roll call. Check `codes`"
        fullest = windows["n_rollcalls"].max()
        if fullest < settings.min_rollcalls:
            longer = "" if settings.spans[0].unit == "term" else "a longer window.length, or "
            return (
                f"the fullest has {fullest} of the {settings.min_rollcalls} roll calls needed. "
                f"Set {longer}a lower window.min_rollcalls, as in "
                f"--set window.length=term --set window.min_rollcalls={fullest}"
            )
        if (windows["n_members"] + windows["n_members_left_out"]).max() < 2:
            return "there is only one member, and blocs need two or more. Check `columns`"
        return (
            "fewer than two members vote often enough. "
            "Lower window.min_voting or window.min_in_office"
        )
