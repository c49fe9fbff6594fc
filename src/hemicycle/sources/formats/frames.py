"""Tables whose columns have types: data frames, Parquet and Stata files."""

import struct
from collections.abc import Iterator
from io import BytesIO
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.block import Block
from hemicycle.sources.formats.files import File
from hemicycle.sources.text import clean

MAX_BYTES = 1 << 30
_MANY_COLUMNS = 20
_BLOCK_CELLS = 4_000_000


def as_text(values: Any) -> pa.Array:
    """Values of any type as cells, of which a missing one is empty."""
    try:
        cells = pa.array(values, from_pandas=True)
        if pa.types.is_floating(cells.type):  # Spelling numbers is slow, and few differ.
            cells = cells.dictionary_encode()
        cells = cells.cast(pa.string())
    except (pa.ArrowException, OverflowError, TypeError):  # The values are of several types.
        missing = pd.Series(list(values), dtype=object).isna().to_numpy()
        cells = pa.array([str(value) for value in values], pa.string(), mask=missing)
    return (cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells).fill_null("")


def read_frame(place: str, frame: pd.DataFrame) -> Iterator[Block]:
    """A frame's cells after those of its index, with a header row for each level of its columns."""
    index = [frame.index.get_level_values(level) for level in range(frame.index.nlevels)]
    # An index that bears a column's name is a copy of that column.
    index = [level for level in index if level.name is None or level.name not in list(frame)]
    stub = [_name(level.name) for level in index]
    levels = [frame.columns.get_level_values(level) for level in range(frame.columns.nlevels)]
    above = [
        [_name(level.name), *[""] * (len(stub) - 1), *map(_name, level)]
        for level in levels
        if level.name is not None and stub
    ]
    header = [*stub, *map(_name, levels[-1])]
    size = _BLOCK_CELLS // max(len(header), 1) + 1
    for start in range(0, len(frame), size):
        part = frame.iloc[start : start + size]
        cells = [as_text(level[start : start + size]) for level in index] + _columns(part)
        yield Block(place, header, np.arange(start, start + len(part)) + 1, cells, above)


def _columns(frame: pd.DataFrame) -> list[pa.Array]:
    """Thousands of columns of one type are converted far faster together."""
    types, size = pd.factorize(frame.dtypes.to_numpy())[0], len(frame)
    cells: dict[int, pa.Array] = {}
    for positions in pd.Series(types).groupby(types).indices.values():
        if len(positions) < _MANY_COLUMNS:
            cells |= {at: as_text(frame.iloc[:, at].array) for at in positions}
        else:
            joined = as_text(frame.iloc[:, positions].to_numpy().ravel(order="F"))
            cells |= {at: joined.slice(n * size, size) for n, at in enumerate(positions)}
    return [cells[at] for at in range(frame.shape[1])]


def _name(label: Any) -> str:
    return "" if label is None or label is pd.NA or label != label else clean(str(label))


def read_parquet(file: File) -> Iterator[Block]:
    """The columns that hold single values."""
    with file.open() as stream:
        try:
            table = pq.ParquetFile(stream, pre_buffer=False)
            names = [f.name for f in table.schema_arrow if not pa.types.is_nested(f.type)]
            size, done = _BLOCK_CELLS // max(len(names), 1) + 1, 0
            for batch in table.iter_batches(size, columns=names, use_threads=False):
                cells = [column.cast(pa.string()).fill_null("") for column in batch.columns]
                rows = np.arange(done + 1, done + len(batch) + 1)
                yield Block(file.place, [clean(name) for name in batch.schema.names], rows, cells)
                done += len(batch)
        except pa.ArrowException as error:
            raise HemicycleError(f"{file.place} cannot be read as Parquet: {error}") from error


def read_stata(file: File) -> Iterator[Block]:
    """A dataset, in which values that have labels are read as those."""
    content = BytesIO(file.read(MAX_BYTES))
    try:
        frame = pd.read_stata(content)
    except (ValueError, LookupError, struct.error) as error:
        raise HemicycleError(
            f"{file.place} cannot be read as a Stata file ({clean(str(error))[:200]}). "
            "Get a fresh copy, or export it as CSV."
        ) from error
    return read_frame(file.place, frame)
