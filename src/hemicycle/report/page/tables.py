"""What a table on the page is: values that the browser formats, sorts and saves."""

from typing import Any

import pandas as pd

from hemicycle.report.content.chambers import ChamberResults

Table = dict[str, Any]
Column = tuple[str, str]
"""A heading, and one of the kinds in tables.js."""

MEMBER, PARTY = ("Member", "member"), ("Party", "party")
BLOC, WING = ("Bloc", "bloc"), ("Wing", "text")
WINDOW, ROLLCALL = ("Window", "text"), ("Roll call", "rollcall")


def tabulate(title: str, frame: pd.DataFrame, /, **columns: Column) -> Table:
    """The named columns of a frame, unrounded. One that is empty throughout is left out."""
    kept, cells = [], []
    for name, (heading, kind) in columns.items():
        values = frame[name].to_numpy(object, na_value=None).tolist()
        if not values or any(value not in (None, "") for value in values):
            kept.append((heading, kind))
            cells.append(values)
    return {"title": title, "columns": kept, "rows": list(zip(*cells, strict=True))}


def estimate(stem: str, heading: str) -> dict[str, Column]:
    """A value's column with those of its 95% interval."""
    return {stem: (heading, "estimate")} | bounds(stem, "95% interval")


def bounds(stem: str, heading: str) -> dict[str, Column]:
    ends = {"low": "from", "high": "to"}
    return {f"{stem}_{end}": (f"{heading}, {word}", "estimate") for end, word in ends.items()}


def moment_column(chamber: ChamberResults, heading: str = "") -> Column:
    """Without dates, a moment is the number of a roll call."""
    if chamber.is_dated:
        return heading or "Date", "date"
    return f"{heading} (roll call)" if heading else "Number", "count"
