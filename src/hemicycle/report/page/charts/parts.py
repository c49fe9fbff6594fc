"""What charts are made of."""

from collections.abc import Iterable, Sequence
from html import escape
from textwrap import wrap
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.outlines import Outline, joined
from hemicycle.report.content.palette import GREYS, INK, MUTED
from hemicycle.report.content.wording import day, shortened

Spec = dict[str, Any]


class Key(NamedTuple):
    """An entry of a legend. Legends are HTML, which wraps on a phone."""

    label: str
    colour: str
    mark: str = "dot"


class Chart(NamedTuple):
    traces: list[Spec]
    layout: Spec
    legend: Sequence[Key] = ()


def as_text(*lines: str) -> str:
    """Plotly reads tags and $formulas$ in all text, and wraps none."""
    parts = (escape(part, quote=False) for line in lines for part in wrap(line, 44))
    return "<br>".join(parts).replace("$", "&#36;")


def as_times(times: ArrayLike) -> list[str]:
    """As text, because Plotly would shift numbers to the reader's time zone."""
    return np.datetime_as_string(np.asarray(times, "datetime64[m]")).tolist()


def lines(outlines: Iterable[Outline], colour: str, **style: Any) -> Spec:
    times, heights = joined(outlines)
    line = {"color": colour, "width": 2.5} | style
    x, y = as_times(times), heights.round(4)
    return {"x": x, "y": y, "mode": "lines", "line": line, "hoverinfo": "skip"}


def areas(outlines: Iterable[Outline], colour: str, opacity: float) -> Spec:
    filled = {"fill": "toself", "fillcolor": colour, "opacity": opacity}
    return lines(outlines, colour, width=0) | filled


def dots(rows: pd.DataFrame, column: str, colour: str, text: Iterable[str], **style: Any) -> Spec:
    """A dot for each window."""
    marker = {"color": colour, "size": 7 if len(rows) < 80 else 4, "opacity": 0.65} | style
    x, y = as_times(rows["time"]), rows[column].to_numpy().round(4)
    return {"x": x, "y": y, "mode": "markers", "marker": marker} | hover(text)


def hover(text: Iterable[str]) -> Spec:
    return {"hovertext": list(text), "hoverinfo": "text"}


def time_layout(chamber: ChamberResults, top: float | None = 1) -> Spec:
    """Axes for values from 0 to `top` over the chamber's time, with a line between terms."""
    terms = chamber.calendar.groupby("term", sort=False)["start"].min()
    return {
        "xaxis": {"type": "date", "range": as_times(chamber.time_range)},
        "yaxis": {"range": [-0.02 * top, 1.03 * top]} if top else {},
        "shapes": [_upright(x, GREYS[2], "solid") for x in as_times(terms.iloc[1:])],
    }


def mark_dates(layout: Spec, chamber: ChamberResults, with_events: bool = True) -> Spec:
    """Add lasting changes, numbered as in their list, and the user's own events."""
    shapes, notes = list(layout["shapes"]), []
    for number, (start, changes) in enumerate(chamber.changes.groupby("start"), start=1):
        (x,) = as_times([start])
        shapes.append(_upright(x, INK, "dash"))
        badge = {"bgcolor": INK, "font": {"color": "white", "size": 11}, "yanchor": "bottom"}
        told = as_text(changes["label"].iloc[0], *changes["description"])
        notes.append(_note(x, f" {number} ", told) | badge)
    for event in chamber.events if with_events else ():
        (x,) = as_times([event["date"]])
        shapes.append(_upright(x, MUTED, "dot"))
        along = {"textangle": -90, "xanchor": "right", "yanchor": "top"}
        told = as_text(day(event["date"]), event["label"])
        notes.append(_note(x, as_text(shortened(event["label"], 28)), told) | along)
    return layout | {"shapes": shapes, "annotations": notes}


def name_terms(chamber: ChamberResults) -> list[Spec]:
    """A name at the foot of each term, if there are several and the names have room."""
    starts = chamber.calendar.groupby("term", sort=False)["start"].min()
    foot = {"y": 0, "yref": "y", "xanchor": "left", "yanchor": "bottom"}
    return [
        _note(x, as_text(shortened(term, 10)), as_text(f"Term {term}")) | foot
        for term, x in zip(starts.index, as_times(starts), strict=True)
        if 1 < len(starts) <= 10
    ]


def _upright(x: str, colour: str, dash: str) -> Spec:
    line = {"color": colour, "width": 1, "dash": "4px,3px" if dash == "dash" else dash}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": line}


def _note(x: str, text: str, told: str) -> Spec:
    return {"x": x, "y": 1, "yref": "paper", "text": text, "hovertext": told, "showarrow": False}
