"""Read the sheets of Excel and OpenDocument workbooks."""

import zipfile
import zlib
from collections.abc import Iterator
from io import BytesIO

import numpy as np
import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.block import Block
from hemicycle.sources.formats.files import File
from hemicycle.sources.formats.header import find_header
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.formats.sheets import choose_sheets, sheets_asked_for
from hemicycle.sources.quality import Quality

MAX_BYTES = 100 << 20
MAX_UNPACKED_BYTES = 1 << 30
MAX_CELLS = 20_000_000


def read_workbook(file: File, spec: TableSpec, quality: Quality) -> Iterator[Block]:
    """The sheets that the spec names, or else those on show that hold ballots."""
    try:
        book = CalamineWorkbook.from_filelike(_unpacked(file))
        sheets = {n: _rows(file, book, n) for n in sheets_asked_for(file, book.sheet_names, spec)}
    except (
        CalamineError,
        zipfile.BadZipFile,
        zlib.error,
        NotImplementedError,
        RuntimeError,
    ) as error:
        raise HemicycleError(
            f"{file.place} cannot be read as a workbook ({error}). Save it again as xlsx or CSV."
        ) from error
    hidden = [s.name for s in book.sheets_metadata if s.visible != SheetVisibleEnum.Visible]
    several = len(book.sheet_names) - len(hidden) > 1
    blocks = {
        name: [_block(f"{file.place} ({name})" if several else file.place, rows, spec, quality)]
        for name, rows in sheets.items()
        if any(map(any, rows))
    }
    return choose_sheets(file, blocks, spec, quality, hidden)


def _unpacked(file: File) -> BytesIO:
    """Calamine refuses some sound zips, such as those whose two lists of entries differ in time."""
    content = file.read(MAX_BYTES)
    if not content.startswith(b"PK"):
        return BytesIO(content)
    unpacked = BytesIO()
    with zipfile.ZipFile(BytesIO(content)) as packed, zipfile.ZipFile(unpacked, "w") as copy:
        if sum(entry.file_size for entry in packed.infolist()) > MAX_UNPACKED_BYTES:
            raise HemicycleError(f"{file.place} unpacks to over 1 GB, the limit. Save it as CSV.")
        for name in dict.fromkeys(packed.namelist()):
            copy.writestr(name, packed.read(name))
    unpacked.seek(0)
    return unpacked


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
    names, above, size, _ = find_header(place, rows, spec, quality)
    cells = [pa.array(column[size:], pa.string()) for column in zip(*rows, strict=True)]
    return Block(place, names, np.arange(size, len(rows)) + 1, cells, above)
