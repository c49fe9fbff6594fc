"""Stream text whose cells are parted by commas, semicolons, tabs or bars."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, TextIO

import numpy as np
import pyarrow as pa
from pyarrow import csv as arrow_csv

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.block import HEAD_ROWS, Block, find_header
from hemicycle.sources.formats.files import File
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import clean
from hemicycle.threads import reading_ahead

MAX_COLUMNS = 200_000
_PIECE_CHARACTERS = 16 << 20
_HEAD_CHARACTERS = 4 << 20


@contextmanager
def open_text(file: File, spec: TableSpec) -> Iterator[TextIO]:
    """A file's text in the spec's encoding."""
    encoding = "utf-8-sig" if spec.encoding == "utf-8" else spec.encoding
    try:
        with file.open() as stream, io.TextIOWrapper(stream, encoding) as text:
            yield text
    except UnicodeError as error:
        raise _not_text(file, spec) from error


def read_delimited(file: File, spec: TableSpec, quality: Quality) -> Iterator[Block]:
    """The rows under the header, numbered by line. Short rows are padded, long ones refused."""
    lines = _head(file, spec)
    separator = spec.separator or max(",;\t|", key=lambda s: _regularity(lines, s, spec))
    parser = _Parser(file.place, separator, spec.escape)
    try:
        head = list(parser.split(lines))
    except csv.Error as error:
        raise parser.bad_quote(1) from error
    at = find_header(file.place, head, spec, quality)
    header = _complete([clean(name) for name in head[at]], head[at + 1 :])
    if len(header) > MAX_COLUMNS:
        raise HemicycleError(f"{file.place} has over {MAX_COLUMNS:,} columns. Make it long.")
    with open_text(file, spec) as text:
        above = parser.split(text)
        list(islice(above, at + 1))
        first = above.line_num + 1
        tried = ((piece, parser.parse_regular(piece, len(header))) for piece in parser.pieces(text))
        with reading_ahead(tried) as pieces:
            for piece, cells in pieces:
                count = len(cells[0]) if cells else _count_lines(piece)
                if cells:
                    yield Block(file.place, header, np.arange(first, first + count), cells)
                else:
                    yield parser.parse_irregular(piece, header, first, quality)
                first += count


class _Parser:
    """Arrow for the usual line per row, and the slower csv module for anything else."""

    def __init__(self, place: str, separator: str, escape: str | None) -> None:
        self.place, self.separator, self.escape = place, separator, escape

    def split(self, lines: Iterable[str], strict: bool = False) -> Any:
        return csv.reader(
            lines,
            delimiter=self.separator,
            escapechar=self.escape,
            skipinitialspace=True,
            strict=strict,
        )

    def pieces(self, text: TextIO) -> Iterator[str]:
        """Runs of whole rows, which do not end inside quotes."""
        while piece := text.read(_PIECE_CHARACTERS):
            lines = [piece + text.readline(_HEAD_CHARACTERS)]
            quotes = self._count_quotes(lines[0])
            # A lone quote in an unquoted cell is never closed, so the search is bounded.
            while quotes % 2 and len(lines) < HEAD_ROWS:
                lines.append(text.readline(_HEAD_CHARACTERS))
                quotes += self._count_quotes(lines[-1])
            yield "".join(lines)

    def _count_quotes(self, text: str) -> int:
        if '"' not in text:
            return 0
        return text.count('"') - (text.count(f'{self.escape}"') if self.escape else 0)

    def parse_regular(self, piece: str, width: int) -> list[pa.Array] | None:
        """The columns, if each line is one whole row."""
        if '"' in piece and f'{self.separator} "' in piece.replace(' ""', ""):
            return None  # Arrow takes a quote after a space for text.
        names = [str(position) for position in range(width)]
        content = piece.encode()
        try:
            table = arrow_csv.read_csv(
                pa.BufferReader(content),
                arrow_csv.ReadOptions(
                    column_names=names, use_threads=False, block_size=len(content) + 1
                ),
                arrow_csv.ParseOptions(
                    delimiter=self.separator,
                    escape_char=self.escape or False,
                    ignore_empty_lines=False,
                ),
                arrow_csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.string()), check_utf8=False
                ),
            )
        except pa.ArrowInvalid:
            return None
        if (self.escape or '"' in piece) and len(table) != _count_lines(piece):
            return None  # A cell holds a line break.
        return [column.chunk(0) for column in table.combine_chunks().columns]

    def parse_irregular(self, piece: str, header: list[str], first: int, quality: Quality) -> Block:
        lines = io.StringIO(piece).readlines()
        reader, width = self.split(lines), len(header)
        rows, numbers, done, short = [], [], 0, 0
        try:
            for row in reader:
                if reader.line_num > done + 1:  # An unclosed quote would swallow rows.
                    list(self.split(lines[done : reader.line_num], strict=True))
                if len(row) > width and "".join(row[width:]).strip():
                    raise self._too_long(first + done, len(row), width)
                short += 1 < len(row) < width
                rows.append(row[:width] + [""] * (width - len(row)))
                numbers.append(first + done)
                done = reader.line_num
        except csv.Error as error:
            raise self.bad_quote(first + done) from error
        quality.note("Short rows", short, "Rows that end early; the missing cells count as empty")
        cells = [pa.array(column, pa.string()) for column in zip(*rows, strict=True)]
        return Block(self.place, header, np.array(numbers), cells)

    def bad_quote(self, line: int) -> HemicycleError:
        return HemicycleError(
            f"{self.place}: a quote opened on or after line {line} is not closed where its cell "
            'ends. Close it; if quotes within cells are written \\", set `escape: \\`.'
        )

    def _too_long(self, line: int, found: int, width: int) -> HemicycleError:
        return HemicycleError(
            f"{self.place}, line {line}: {found} cells, but the header has {width}. Part two rows "
            f"that ran together, or put quotes around a cell that holds {self.separator!r}. "
            'If quotes within cells are written \\", set `escape: \\`.'
        )


def _count_lines(piece: str) -> int:
    return piece.count("\n") + (not piece.endswith("\n"))


def _not_text(file: File, spec: TableSpec) -> HemicycleError:
    return HemicycleError(
        f"{file.place} is not {spec.encoding} text. Save it as CSV UTF-8, or set `encoding`: "
        "spreadsheets on Windows write cp1252 (cp1251 in Cyrillic) or utf-16."
    )


def _head(file: File, spec: TableSpec) -> list[str]:
    with open_text(file, spec) as stream:
        text = stream.read(_HEAD_CHARACTERS)
    if "\0" in text:
        raise _not_text(file, spec)
    if text.lstrip().startswith(("<", "{", "[{", "[\n")):
        raise HemicycleError(
            f"{file.place} holds a web page, XML or JSON, not a table. "
            "If it is a publisher's file, name its `source`."
        )
    return list(islice(io.StringIO(text), HEAD_ROWS))


def _regularity(lines: list[str], separator: str, spec: TableSpec) -> int:
    """How often a separator occurs in the rows that it cuts into equally many cells."""
    try:
        widths = Counter(map(len, _Parser("", separator, spec.escape).split(lines)))
    except csv.Error:  # A wide row is one overlong cell under the wrong separator.
        return 0
    return max(((width - 1) * count for width, count in widths.items()), default=0)


def _complete(header: list[str], body: list[list[str]]) -> list[str]:
    """Add the unnamed column that every row has: a trailing separator, or R's row names."""
    rows = [row for row in body[:-1] if row]
    if not rows or any(len(row) != len(header) + 1 for row in rows):
        return header
    if not any(row[-1].strip() for row in rows):
        return [*header, ""]
    return ["", *header] if len({row[0] for row in rows}) == len(rows) > 1 else header
