"""Read a table of any format as blocks of text cells."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePosixPath
from typing import Any, TypeAlias

import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats import endings
from hemicycle.sources.formats.block import Block, find_column
from hemicycle.sources.formats.delimited import read_delimited
from hemicycle.sources.formats.files import TABLES, File, FileFinder
from hemicycle.sources.formats.frames import read_frame, read_parquet, read_stata
from hemicycle.sources.formats.nested import read_json, read_nested
from hemicycle.sources.formats.rfiles import read_r
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.formats.workbooks import read_workbook
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import some

Frame: TypeAlias = pd.DataFrame | Iterable[Mapping[str, Any]]
"""A table in memory: a data frame, or records such as dicts."""


def read_cells(path: Path, spec: TableSpec | None = None) -> pd.DataFrame:
    """Read a table as tidy text, under its header's names and indexed by row number.

    Title rows and empty rows are skipped, and an empty cell is "". `spec` gives the encoding,
    sheet and so on where the defaults will not do.
    """
    spec, quality = spec or TableSpec(), Quality()
    with FileFinder(quality) as finder:
        blocks = list(read_blocks(finder.find(path, spec.files or TABLES), spec, quality))
    if len(places := dict.fromkeys(block.place for block in blocks)) > 1:
        raise HemicycleError(
            f"{path} holds several tables: {some(places)}. Name one file, or one `sheet`."
        )
    return pd.concat(block.to_frame() for block in blocks)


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
        is_empty = True
        for block in _with_content(_read_file(file, spec, quality), spec, quality):
            is_empty = False
            yield block
        if is_empty and (spec.path is None or spec.path.name == file.place):
            raise HemicycleError(f"{file.place} has no rows under its header.")
        if is_empty:
            quality.note("Empty files", 1, "Tables with no row under the header", [file.place])


def frame_blocks(frame: Frame, spec: TableSpec, quality: Quality) -> Iterator[Block]:
    """The same for a table in memory."""
    if isinstance(frame, pd.DataFrame):
        blocks = read_frame("The frame", frame)
    elif isinstance(frame, Iterable) and not isinstance(frame, str | bytes):
        records = [frame] if isinstance(frame, Mapping) else list(frame)
        blocks = read_nested("The list of records", records, spec, quality)
    else:
        raise HemicycleError(f"A {type(frame).__name__} is no table. Give a DataFrame or dicts.")
    return _with_content(blocks, spec, quality)


def _read_file(file: File, spec: TableSpec, quality: Quality) -> Iterator[Block]:
    ending = PurePosixPath(file.name).suffix
    if ending in endings.UNREADABLE:
        raise HemicycleError(
            f"{file.place} is {endings.UNREADABLE[ending]}, which Hemicycle does not read. It "
            "reads CSV, workbooks, JSON, Parquet, R and Stata files, also within zip or tar."
        )
    if ending in endings.WORKBOOKS:
        return read_workbook(file, spec, quality)
    if ending in endings.R:
        return read_r(file, spec, quality)
    if ending in endings.PARQUET:
        return read_parquet(file)
    if ending in endings.STATA:
        return read_stata(file)
    if ending in endings.JSON or spec.rows:
        return read_json(file, spec, quality)
    return read_delimited(file, spec, quality)


def _with_content(blocks: Iterable[Block], spec: TableSpec, quality: Quality) -> Iterator[Block]:
    for block in blocks:
        repeats, empty = block.rows_equal_to(block.header, [""] * len(block.header))
        repeats &= spec.header_row != 0
        quality.note("Repeated headers", repeats.sum(), "Rows that repeat the columns' names")
        if not (unwanted := repeats | empty).all():
            yield block.where(~unwanted)
