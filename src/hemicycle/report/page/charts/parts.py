"""What charts are made of."""

from collections.abc import Iterable, Sequence
from html import escape
from textwrap import wrap
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.colours import INK, MUTED, PALE
from hemicycle.report.content.outlines import Outline, joined
from hemicycle.report.content.wording import day, shortened
from hemicycle.report.page.tables import Table

Spec = dict[str, Any]

_LINE_LENGTH = 44


class Key(NamedTuple):
    """An entry of a legend. Legends are HTML, which wraps on a phone and takes the keyboard."""

    label: str
    colour: str
    mark: str = "dot"
    group: str | None = None
    """The `legendgroup` of the traces that a click shows alone."""


class Chart(NamedTuple):
    traces: list[Spec]
    layout: Spec
    numbers: Table
    """Every value that is drawn. Its title is the chart's."""
    legend: Sequence[Key] = ()
    label: str = ""
    """On the button that picks it among the variants of a figure."""
    note: str = ""


def as_text(*lines: str) -> str:
    """Plotly reads tags and $formulas$ in all text, and wraps none."""
    parts = (
        part
        for line in filter(None, lines)
        for part in (wrap(line, _LINE_LENGTH) if len(line) > _LINE_LENGTH else [line])
    )
    return "<br>".join(escape(part, quote=False) for part in parts).replace("$", "&#36;")


def hover(text: Iterable[str]) -> Spec:
    return {"hovertext": list(text), "hoverinfo": "text"}


def whiskers(value: pd.Series, low: pd.Series, high: pd.Series) -> Spec:
    above, below = (high - value).round(4), (value - low).round(4)
    return {"array": above.tolist(), "arrayminus": below.tolist()}


def opens(kind: str, ids: Iterable[str]) -> Spec:
    """Each point leads to a "member" or a "window"."""
    return {"customdata": list(ids), "meta": {"opens": kind}}


class Timeline:
    """Makes traces and layouts over a chamber's time, be it dates or roll calls."""

    def __init__(self, chamber: ChamberResults) -> None:
        self.chamber = chamber

    def x(self, times: ArrayLike) -> list[Any]:
        """Dates go as text, because Plotly would shift numbers to the reader's time zone."""
        days = np.asarray(times, float)
        if not self.chamber.is_dated:
            return days.round(2).tolist()
        return np.datetime_as_string((24 * 60 * days).astype(int).astype("datetime64[m]")).tolist()

    def width(self, spans: ArrayLike) -> list[float]:
        return (np.asarray(spans, float) * (86_400_000 if self.chamber.is_dated else 1)).tolist()

    def lines(self, outlines: Iterable[Outline], colour: str, **style: Any) -> Spec:
        times, heights = joined(outlines)
        line = {"color": colour, "width": 2.5} | style
        x, y = self.x(times), heights.round(4)
        return {"x": x, "y": y, "mode": "lines", "line": line, "hoverinfo": "skip"}

    def areas(self, outlines: Iterable[Outline], colour: str, opacity: float) -> Spec:
        filled = {"fill": "toself", "fillcolor": colour, "opacity": opacity}
        return self.lines(outlines, colour, width=0) | filled

    def dots(
        self, rows: pd.DataFrame, column: str, colour: str, text: Iterable[str], **style: Any
    ) -> Spec:
        """A dot for each window."""
        marker = {"color": colour, "size": 7 if len(rows) < 80 else 4, "opacity": 0.65} | style
        x, y = self.x(rows["time"]), rows[column].to_numpy(float).round(4)
        return {"x": x, "y": y, "mode": "markers", "marker": marker} | hover(text)

    def layout(self, **yaxis: Any) -> Spec:
        """With a line between terms."""
        chamber = self.chamber
        kind = {"type": "date"} if chamber.is_dated else {"title": {"text": "Roll call"}}
        starts = chamber.calendar.groupby("series", sort=False)["start"].min()
        return {
            "xaxis": kind | {"range": self.x(chamber.time_range)},
            "yaxis": yaxis,
            "shapes": [_upright(x, PALE, "solid") for x in self.x(starts.iloc[1:])],
            "annotations": [],
            "meta": {"zooms": True},
        }

    def mark_changes(self, layout: Spec, changes: Iterable[tuple[float, str]]) -> None:
        """Add a numbered line at each time, as in the list below the chart."""
        badge = {"bgcolor": INK, "font": {"color": "white", "size": 11}, "yanchor": "bottom"}
        numbered = pd.DataFrame(list(changes), columns=["time", "told"])
        numbered["number"] = (numbered.index + 1).astype("str")
        for time, rows in numbered.groupby("time"):  # Or one badge would hide another.
            (x,) = self.x([time])
            label = f" {', '.join(rows['number'])} "
            layout["shapes"].append(_upright(x, INK, "4px,3px"))
            layout["annotations"].append(_note(x, label, as_text(*rows["told"])) | badge)
        layout["meta"]["footnotes"] = (
            numbered["number"] + ". " + numbered["told"].astype("str")
        ).tolist()

    def mark_events(self, layout: Spec) -> None:
        """Add the user's own dates."""
        along = {"textangle": -90, "xanchor": "right", "yanchor": "top"}
        for event in self.chamber.events:
            (x,) = self.x([event["time"]])
            label, told = shortened(event["label"], 28), as_text(day(event["date"]), event["label"])
            layout["shapes"].append(_upright(x, MUTED, "dot"))
            layout["annotations"].append(_note(x, as_text(label), told) | along)


def _upright(x: Any, colour: str, dash: str) -> Spec:
    line = {"color": colour, "width": 1, "dash": dash}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}


def _note(x: Any, text: str, told: str) -> Spec:
    return {"x": x, "y": 1, "yref": "paper", "text": text, "hovertext": told, "showarrow": False}


def count_axis(title: str, n: int) -> Spec:
    return {"title": {"text": title}, "dtick": 1 if n <= 15 else 5}
