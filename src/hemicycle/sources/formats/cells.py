"""Read any plain table (delimited text, a workbook or Parquet) as blocks of text cells."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.block import Block, find_column
from hemicycle.sources.formats.delimited import read_delimited
from hemicycle.sources.formats.files import PARQUET, TABLES, WORKBOOKS, File, Shelf
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.formats.workbooks import read_workbook
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import clean, some

_PARQUET_CELLS = 4_000_000


def read_cells(path: Path, spec: TableSpec | None = None) -> pd.DataFrame:
    """Read a table as tidy text, under its header's names and indexed by row number.

    Title rows and empty rows are skipped, and an empty cell is "". `spec` gives the encoding,
    sheet and so on where the defaults will not do.
    """
    spec = spec or TableSpec()
    with Shelf() as shelf:
        files = list(shelf.find(path, spec.files or TABLES))
        if len(files) > 1:
            names = some(file.place for file in files)
            raise HemicycleError(f"{path} holds several tables ({names}). Name one of them.")
        return pd.concat(block.to_frame() for block in read_blocks(files, spec, Quality()))


def read_columns(files: Iterable[File], names: list[str], spec: TableSpec) -> pd.DataFrame:
    """Some columns of small tables, stacked."""
    frames = [
        pd.DataFrame({name: block.text(find_column(block, name)) for name in names}, dtype="str")
        for block in read_blocks(files, spec, Quality())
    ]
    return pd.concat([pd.DataFrame(columns=names, dtype="str"), *frames], ignore_index=True)


def read_blocks(files: Iterable[File], spec: TableSpec, quality: Quality) -> Iterator[Block]:
    """The rows of each file in turn, without empty rows and repeated headers."""
    for file in files:
        if file.name.endswith(WORKBOOKS):
            blocks = read_workbook(file, spec, quality)
        elif file.name.endswith(PARQUET):
            blocks = _read_parquet(file)
        else:
            blocks = read_delimited(file, spec, quality)
        rows = 0
        for block in blocks:
            repeats, empty = block.rows_equal_to(block.header, [""] * len(block.header))
            quality.note("Repeated headers", repeats.sum(), "Rows that repeat the columns' names")
            block = block.where(~(repeats | empty))
            rows += len(block.rows)
            if len(block.rows):
                yield block
        if not rows:
            quality.note("Empty files", 1, "Tables with no row under the header", [file.place])
            if spec.path is None or spec.path.name == file.place:
                raise HemicycleError(f"{file.place} has no rows under its header.")


def _read_parquet(file: File) -> Iterator[Block]:
    with file.open() as stream:
        try:
            table = pq.ParquetFile(stream, pre_buffer=False)
            schema = table.schema_arrow
            names = [field.name for field in schema if not pa.types.is_nested(field.type)]
            done = 0
            size = _PARQUET_CELLS // max(len(names), 1) + 1
            for batch in table.iter_batches(size, columns=names, use_threads=False):
                cells = [column.cast(pa.string()).fill_null("") for column in batch.columns]
                rows = np.arange(done + 1, done + len(batch) + 1)
                yield Block(file.place, [clean(name) for name in batch.schema.names], rows, cells)
                done += len(batch)
        except pa.ArrowException as error:
            raise HemicycleError(f"{file.place} cannot be read as Parquet: {error}") from error
