"""Read the sheets of Excel and OpenDocument workbooks."""

from collections.abc import Iterator
from io import BytesIO

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.block import Block, find_header, known_names
from hemicycle.sources.formats.files import File
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import clean, fits, some

MAX_BYTES = 100 << 20
MAX_CELLS = 20_000_000


def read_workbook(file: File, spec: TableSpec, quality: Quality) -> Iterator[Block]:
    """The sheets that the spec names, or else the only one that looks like data."""
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(file.read(MAX_BYTES)))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        names = [n for n in book.sheet_names if fits(n, [spec.sheet])] if spec.sheet else shown
        sheets = {name: _rows(file, book, name) for name in names}
    except CalamineError as error:
        raise HemicycleError(
            f"{file.place} cannot be read as a workbook ({error}). Save it again as xlsx or CSV."
        ) from error
    if not sheets:
        raise HemicycleError(
            f"{file.place} has no sheet {spec.sheet!r}. Its sheets: {some(book.sheet_names, 20)}."
        )
    blocks = {
        name: _block(
            f"{file.place} ({name})" if len(shown) > 1 else file.place, rows, spec, quality
        )
        for name, rows in sheets.items()
        if rows
    }
    if len(blocks) > 1 and not spec.sheet:
        chosen = _likeliest_sheet(file, blocks, spec)
        others = set(blocks) - {chosen}
        quality.note("Sheets not read", len(others), "Sheets that hold no ballots", others)
        blocks = {chosen: blocks[chosen]}
    yield from blocks.values()


def _rows(file: File, book: CalamineWorkbook, name: str) -> list[list[str]]:
    """A sheet as text. A cell merged downwards, such as a date, holds for each of its rows."""
    has_merges = not file.name.endswith(".ods")
    sheet = book.get_sheet_by_name(name, load_merged_cells=has_merges)
    if (sheet.total_height + 1) * (sheet.total_width + 1) > MAX_CELLS:
        raise HemicycleError(
            f"{file.place} has over {MAX_CELLS:,} cells, the limit for a sheet. Save it as CSV."
        )
    rows = [list(map(str, row)) for row in sheet.to_python(skip_empty_area=False)]
    for (top, left), (bottom, _) in sheet.merged_cell_ranges if has_merges else ():
        for row in rows[top + 1 : bottom + 1]:
            row[left : left + 1] = rows[top][left : left + 1]
    return rows


def _block(place: str, rows: list[list[str]], spec: TableSpec, quality: Quality) -> Block:
    at = find_header(place, rows, spec, quality)
    cells = [pa.array(column[1:], pa.string()) for column in zip(*rows[at:], strict=True)]
    return Block(place, [clean(name) for name in rows[at]], np.arange(at + 1, len(rows)) + 1, cells)


def _likeliest_sheet(file: File, blocks: dict[str, Block], spec: TableSpec) -> str:
    """Notes and lists of members have fewer known names than ballots, and fewer cells."""
    sizes = {name: len(block.rows) * len(block.header) for name, block in blocks.items()}
    largest = max(sizes, key=sizes.__getitem__)
    known = {name: known_names(block.header, spec) for name, block in blocks.items()}
    rivals = [
        name
        for name, block in blocks.items()
        if known[name] >= min(known[largest], 4) and len(block.header) > 1 and len(block.rows)
    ]
    if len(rivals) > 1:
        raise HemicycleError(
            f"{file.place} has several sheets: {some(blocks, 20)}. "
            'Name one with `sheet`, or stack them all with `sheet: "*"`.'
        )
    return largest
