"""A run of rows from a table, and how its header is found."""

from collections.abc import Sequence
from statistics import median_high
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import clean_all, fold, some
from hemicycle.sources.vocabulary import USUAL_COLUMNS

HEAD_ROWS = 200


class Block(NamedTuple):
    """Rows of text, stored by column. Cells are tidied only once they are known to differ."""

    place: str
    header: list[str]
    rows: np.ndarray
    """Row numbers as a spreadsheet would show them."""
    cells: list[pa.Array]

    def where(self, kept: np.ndarray) -> "Block":
        """The rows for which `kept` is true."""
        if kept.all():
            return self
        mask = pa.array(kept)
        return self._replace(rows=self.rows[kept], cells=[c.filter(mask) for c in self.cells])

    def with_column(self, name: str, values: str | Sequence[str]) -> "Block":
        """The block with a column added, from one value or from one for each row."""
        column = pa.repeat(values, len(self.rows)) if isinstance(values, str) else pa.array(values)
        return self._replace(header=[*self.header, name], cells=[*self.cells, column])

    def text(self, position: int) -> np.ndarray:
        """A column's tidy cells."""
        numbers, values = distinct(self.cells[position])
        return np.array(values, dtype=object)[numbers]

    def to_frame(self) -> pd.DataFrame:
        """All tidy cells, indexed by row number."""
        columns = {position: self.text(position) for position in range(len(self.header))}
        return pd.DataFrame(columns, index=self.rows, dtype="str").set_axis(self.header, axis=1)

    def rows_equal_to(self, *rows: Sequence[str]) -> np.ndarray:
        """For each of the given rows, which of the block's hold exactly its cells."""
        equal = np.ones((len(rows), len(self.rows)), dtype=bool)
        for column, *values in zip(self.cells, *rows, strict=True):
            trimmed = pc.utf8_trim(column, " \t\xa0\ufeff")
            equal &= [pc.equal(trimmed, value).to_numpy(zero_copy_only=False) for value in values]
            if not equal.any():
                break
        return equal


def distinct(column: pa.Array) -> tuple[np.ndarray, list[str]]:
    """For each cell a position in a short list of tidy values, and that list."""
    encoded = column.dictionary_encode()
    return encoded.indices.to_numpy(), clean_all(encoded.dictionary)


def known_names(row: Sequence[str], spec: TableSpec) -> int:
    """How many different cells of a row are usual or configured names of columns."""
    configured = {fold(name) for names in spec.columns.values() for name in names}
    return len({fold(cell) for cell in row} & (USUAL_COLUMNS - {"yes", "yea", "nay"} | configured))


def find_header(place: str, rows: list[list[str]], spec: TableSpec, quality: Quality) -> int:
    """The position of the header among a table's first rows."""
    at = _header_position(place, rows, spec)
    titles = sum(bool("".join(row).strip()) for row in rows[:at])
    quality.note("Title rows", titles, "Rows above the names of the columns, which were skipped")
    return at


def _header_position(place: str, rows: list[list[str]], spec: TableSpec) -> int:
    """Titles above the header are rows with few cells and no known names."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows[:HEAD_ROWS]]
    if not any(filled):
        raise HemicycleError(f"{place} is empty.")
    if spec.header_row:
        if spec.header_row > len(rows):
            raise HemicycleError(f"{place} has no row {spec.header_row}. Check `header_row`.")
        return spec.header_row - 1
    usual = median_high(count for count in filled if count)
    # A header may leave one column unnamed, as programs do with an index.
    least = max(usual - 1, min(max(filled), 2))
    first_full = next(at for at, count in enumerate(filled) if count >= least)
    known = [known_names(row, spec) for row in rows[: first_full + 5]]
    return known.index(max(known)) if max(known) >= 3 else first_full


def find_column(block: Block, name: str) -> int:
    """The position of the one column with this name, which may be spelt in another case."""
    found = columns_named(block, name)
    if not found:
        raise HemicycleError(f"{block.place} has no column {name!r}. {list_columns(block)}")
    if any(not block.cells[at].equals(block.cells[found[0]]) for at in found[1:]):
        raise HemicycleError(
            f"{block.place} has {len(found)} different columns named {block.header[found[0]]!r}. "
            "Rename or remove all but one."
        )
    return found[0]


def columns_named(block: Block, name: str) -> list[int]:
    """The positions of all columns with this name, in any case and with any punctuation."""
    wanted = fold(name)
    return [at for at, other in enumerate(block.header) if fold(other) == wanted]


def list_columns(block: Block) -> str:
    """A sentence for messages."""
    return f"Its columns are {some(map(repr, block.header), 20)}."
