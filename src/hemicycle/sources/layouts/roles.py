"""Decide which column plays which role, and read roles from a block."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from hemicycle.sources.checks.dates import without_time
from hemicycle.sources.formats.block import Block, distinct, find_column
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.text import fold
from hemicycle.sources.vocabulary import COLUMNS, COMPOUND_COLUMNS

Roles = dict[str, list[int]]
"""The positions of the columns that make up each role."""

_JOINERS = {"name": " ", "title": " – ", "vote": " "}


def find_roles(block: Block, spec: TableSpec, wanted: Iterable[str]) -> Roles:
    """The configured columns, then for the other wanted roles the columns with usual names."""
    folded = [fold(name) for name in block.header]
    roles: Roles = {
        role: [find_column(block, name) for name in names] for role, names in spec.columns.items()
    }
    for role in (role for role in COLUMNS if role in wanted and role not in roles):
        free = set(folded) - {folded[at] for taken in roles.values() for at in taken}
        choices = [*((name,) for name in COLUMNS[role]), *COMPOUND_COLUMNS.get(role, [])]
        names = next((choice for choice in choices if free.issuperset(choice)), ())
        roles[role] = [find_column(block, name) for name in names]
    return {role: positions for role, positions in roles.items() if positions}


def describe(block: Block, roles: Roles, order: Sequence[str]) -> tuple[np.ndarray, list[tuple]]:
    """The distinct tuples of the roles in `order`, and for each row the position of its tuple."""
    columns = {at: distinct(block.cells[at]) for role in order for at in roles.get(role, [])}
    if "date" in order and len(roles.get("date", [])) == 1:
        # Ballots of one roll call may each carry their own time of day.
        numbers, values = columns[roles["date"][0]]
        merged, days = pd.factorize(np.array([without_time(v) for v in values], dtype=object))
        columns[roles["date"][0]] = merged[numbers], list(days)
    combined, size = np.zeros(len(block.rows), dtype=np.intp), 1
    example = np.zeros(1, dtype=np.intp)
    for numbers, values in sorted(columns.values(), key=lambda column: -len(column[1])):
        if size > 1 and (numbers[example][combined] == numbers).all():
            continue  # Most columns follow from the id.
        combined = combined * len(values) + numbers
        if size > 1:  # One column's numbers have no gaps to close.
            combined = pd.factorize(combined)[0]
        size = combined.max(initial=-1) + 1
        example = np.empty(size, dtype=np.intp)
        example[combined] = np.arange(len(combined))
    texts = {
        at: np.array(values, dtype=object)[numbers[example]].tolist()
        for at, (numbers, values) in columns.items()
    }
    fields = [_join(role, [texts[at] for at in roles.get(role, [])], size) for role in order]
    return combined, list(zip(*fields, strict=True))


def describe_rows(block: Block, roles: Roles, order: Sequence[str]) -> pd.DataFrame:
    """The roles in `order` for every row."""
    numbers, tuples = describe(block, roles, order)
    return pd.DataFrame(tuples, columns=order, dtype="str").iloc[numbers].reset_index(drop=True)


def _join(role: str, columns: list[list[str]], size: int) -> list[str]:
    if len(columns) <= 1:
        return columns[0] if columns else [""] * size
    joiner = "+" if role.endswith("_total") else _JOINERS.get(role, "-")
    return [
        joiner.join(dict.fromkeys(filter(None, cells)) if role == "title" else filter(None, cells))
        for cells in zip(*columns, strict=True)
    ]
