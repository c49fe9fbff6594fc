"""A run of rows from a table, and its columns by name."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from hemicycle.errors import HemicycleError
from hemicycle.sources.text import clean, fold, some

# In RE2, whatever `clean` might change.
_UNTIDY = r"^[ #]| $|  |[^\PZ ]|[\pC\pM−\x{FF01}-\x{FF5E}]|\.0+$|[eE]\+"


class Block(NamedTuple):
    """Rows of text, stored by column. Cells are tidied only once they are known to differ."""

    place: str
    header: list[str]
    rows: np.ndarray
    """Row numbers as a spreadsheet would show them."""
    cells: list[pa.Array]
    above: Sequence[list[str]] = ()
    """Further header rows, each labelled by its first cell that is not empty."""
    codes: Mapping[str, str] | None = None
    """What the vote codes mean, if the file itself says."""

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

    def values(self, position: int) -> list[str]:
        """The different texts in a column, other than the empty one."""
        return list(filter(None, clean_all(self.cells[position].unique())))

    def row(self, at: int) -> list[str]:
        """A row's tidy cells."""
        return [clean(column[at].as_py()) for column in self.cells]

    def head(self, size: int) -> "Block":
        """The first rows."""
        if len(self.rows) <= size:
            return self
        return self._replace(rows=self.rows[:size], cells=[cells[:size] for cells in self.cells])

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


def clean_all(cells: pa.Array) -> list[str]:
    """`clean` for many cells, of which few need it."""
    values = cells.to_pylist()
    if len(values) < 200:  # Too few to repay compiling the pattern.
        return list(map(clean, values))
    for at in pc.indices_nonzero(pc.match_substring_regex(cells, _UNTIDY)).to_pylist():
        values[at] = clean(values[at])
    return values


def distinct(column: pa.Array) -> tuple[np.ndarray, list[str]]:
    """For each cell a position in a short list of tidy values, and that list."""
    encoded = column.dictionary_encode()
    return encoded.indices.to_numpy(), clean_all(encoded.dictionary)


def find_column(block: Block, name: str) -> int:
    """The position of the one column with this name in any case, or else with this number."""
    found = columns_named(block, name)
    if not found and name.isdecimal() and 0 < int(name) <= len(block.header):
        return int(name) - 1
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
