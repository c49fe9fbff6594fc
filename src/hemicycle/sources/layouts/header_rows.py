"""Wide tables whose columns are described by several rows, such as id, name and party."""

import numpy as np
import pyarrow as pa

from hemicycle.sources.checks.dates import is_date
from hemicycle.sources.checks.raw import ROLLCALL_ROLES, VOTER_ROLES
from hemicycle.sources.formats.block import Block
from hemicycle.sources.formats.header import MAX_HEADER_ROWS, known_names, label_of
from hemicycle.sources.layouts.attributes import USUAL
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.text import fold
from hemicycle.sources.vocabulary import COLUMNS, UNKNOWN_CODE, decode, is_vote_word

_LABELS = {
    key: {name for role in roles for name in COLUMNS[role]}.union(*USUAL[key].values())
    for key, roles in (("member", VOTER_ROLES), ("rollcall", ROLLCALL_ROLES))
}


def split_header(block: Block, spec: LayoutSettings) -> tuple[Block, Block | None]:
    """The table under the row that names its first columns, and its other header rows.

    Those are turned on their side: they have a column for each label, and a row for each column.
    """
    below = _rows_below(block, spec)
    if not (below or block.above):
        return block, None
    candidates = [block.header, *below]
    naming = max(candidates, key=lambda row: _names_first_columns(row, spec))
    others = [row for row in (*block.above, *candidates) if row is not naming and any(row)]
    label = label_of(naming)
    kind = _kind([label_of(row) for row in others])
    is_alike = _kind([label]) == kind or fold(label) == "id"
    if kind and is_alike and not known_names(naming[_start(naming) + 1 :], spec):
        others.append(naming)  # It describes the columns like the rest, so the first has no name.
        naming = ["" if cell == label else cell for cell in naming]
    cells = [
        pa.array([cell if at > _start(r) else "" for at, cell in enumerate(r)]) for r in others
    ]
    described = Block(block.place, [label_of(r) for r in others], np.arange(len(naming)), cells)
    body = block.where(np.arange(len(block.rows)) >= len(below))
    return body._replace(header=naming, above=()), described


def described_kind(described: Block) -> str | None:
    """Whether header rows are about each `member` or `rollcall`, if their labels tell."""
    return _kind(described.header)


def _kind(labels: list[str]) -> str | None:
    counts = {key: sum(fold(label) in names for label in labels) for key, names in _LABELS.items()}
    return max(counts, key=counts.__getitem__) if len(set(counts.values())) > 1 else None


def _start(row: list[str]) -> int:
    return row.index(label_of(row))


def _rows_below(block: Block, spec: LayoutSettings) -> list[list[str]]:
    """The rows between the header and the votes, if one of them has a known label."""
    rows, is_labelled = [], False
    for at in range(min(MAX_HEADER_ROWS, len(block.rows))):
        row = block.row(at)
        if not block.header[0] and row[0].isdecimal():  # A frame's index labels nothing.
            row[0] = ""
        label, cells = label_of(row), list(filter(None, row))[1:]
        known = _kind([label]) or fold(label) == "id" or known_names([label], spec)
        if known and (block.text(_start(row)) == label).sum() == 1:
            if 2 * sum(map(is_vote_word, cells)) > len(cells):
                break
            is_labelled = True
        elif (
            2 * len(cells) < len(row) - _start(row) - 1
            or is_date(label, spec.date_format)
            or 3 * sum(code != UNKNOWN_CODE for code in decode(cells, spec.codes)) >= len(cells)
            or all(len(cell) <= 2 and cell.lstrip("-").isdecimal() for cell in cells[-3:])
        ):
            break
        rows.append(row)
    return rows if is_labelled else []


def _names_first_columns(row: list[str], spec: LayoutSettings) -> tuple[int, bool, bool]:
    """How plainly a row is the one that says what the table's own rows are."""
    cells = list(filter(None, row))[1:]
    heads_dates = fold(label_of(row)) in COLUMNS["date"] and not any(
        is_date(cell, spec.date_format) for cell in cells[-3:]
    )
    return max(known_names(row, spec), 1), heads_dates, not cells
