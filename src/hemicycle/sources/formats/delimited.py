"""Stream text whose cells are parted by commas, semicolons, tabs or bars."""

import codecs
import re
from collections import Counter
from collections.abc import Iterator
from functools import partial, reduce
from io import IncrementalNewlineDecoder
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import webencodings
from pyarrow import csv

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.block import Block
from hemicycle.sources.formats.files import File
from hemicycle.sources.formats.header import HEAD_ROWS, MAX_HEADER_ROWS, Header, find_header
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.quality import Quality
from hemicycle.threads import reading_ahead

MAX_COLUMNS = 200_000
_PIECE_BYTES = 16 << 20
_CHUNK_BYTES = 64 << 10  # Text is gone through fastest while it stays in the processor's cache.
_HEAD_BYTES = 1 << 20
_ESCAPE_ADVICE = 'If quotes within cells are written \\", set `escape: \\`.'

Text = bytes | bytearray
"""In UTF-8, as Arrow takes it."""


def read_text(file: File, spec: TableSpec) -> str:
    """A file's whole text."""
    return "".join(stream_text(file, spec))


def stream_text(file: File, spec: TableSpec) -> Iterator[str]:
    """A file's text in the spec's encoding, unless a byte-order mark names another."""
    encoding = webencodings.Encoding(spec.encoding, codecs.lookup(spec.encoding))
    newlines = IncrementalNewlineDecoder(None, translate=True)
    try:
        with file.open() as stream:
            chunks = iter(partial(stream.read, min(_CHUNK_BYTES, _PIECE_BYTES)), b"")
            yield from map(newlines.decode, webencodings.iter_decode(chunks, encoding, "strict")[0])
    except UnicodeError as error:
        raise _not_text(file, spec) from error


def read_delimited(file: File, spec: TableSpec, quality: Quality) -> Iterator[Block]:
    """The rows under the header, numbered by line. Short rows are padded, long ones refused."""
    pieces, start = _whole_rows(map(str.encode, stream_text(file, spec)), spec), b""
    while len(start) < _HEAD_BYTES and (piece := next(pieces, b"")):
        start += piece
    _check_is_table(start[:_HEAD_BYTES].decode(errors="ignore"), file, spec)
    head = _first_lines(start, spec.header_row or 0).removesuffix(b"\n") + b"\n"
    head = head[: _end_of_rows(head, spec) or None]
    parser = _Parser(file.place, spec.separator or _likeliest_separator(head.decode(), spec), spec)
    header, line = parser.header(head, quality)
    body = chain(start.split(b"\n", line - 1)[line - 1 :], pieces)
    with reading_ahead(parser.parse_all(body, len(header.names), line)) as parsed:
        for rows in parsed:
            short = (rows.widths > 1) & (rows.widths < len(header.names))
            detail = "Rows that end early; the missing cells count as empty"
            quality.note("Short rows", short.sum(), detail)
            yield Block(file.place, header.names, rows.lines[:-1], rows.cells, header.above)


class _Rows(NamedTuple):
    cells: list[pa.Array]
    widths: np.ndarray
    """How many cells each row had before it was padded."""
    lines: np.ndarray
    """The line on which each row begins, and then the line after the last."""


class _Parser:
    """Arrow's parser, made to take rows of unequal length and to tell their lines."""

    def __init__(self, place: str, separator: str, spec: TableSpec) -> None:
        self.place, self.separator, self.spec = place, separator, spec

    def header(self, head: Text, quality: Quality) -> tuple[Header, int]:
        """The header, and the line on which the data begins."""
        parsed = self._parse(head, 1, 1)
        rows = [list(row) for row in zip(*(c.to_pylist() for c in parsed.cells), strict=True)]
        header = find_header(self.place, rows, self.spec, quality)
        line = int(parsed.lines[header.size])
        if not header.is_written:
            return header, line
        width = max(parsed.widths[header.size - 1 - len(header.above) : header.size])
        names = header.names[:width]
        body = [at for at in range(header.size, len(rows)) if parsed.widths[at] > 1]
        if len(body) > 1 and all(parsed.widths[body] == width + 1):
            if not any(rows[at][width].strip() for at in body):
                names = [*names, ""]  # Each row ends in a separator.
            elif len({rows[at][0] for at in body}) == len(body):
                names = ["", *names]  # R writes no name above its row names.
        above = [row[: len(names)] for row in header.above]
        return header._replace(names=names, above=above), line

    def parse_all(self, pieces: Iterator[Text], width: int, line: int) -> Iterator[_Rows]:
        """The rows of each piece, of which the first begins on `line`."""
        for piece in filter(None, pieces):
            rows = self._parse(piece, width, line)
            surplus = [pc.not_equal(pc.utf8_trim_whitespace(c), "") for c in rows.cells[width:]]
            if len(long := np.flatnonzero(np.any(surplus, axis=0))):
                raise HemicycleError(
                    f"{self.place}, line {rows.lines[long[0]]}: {rows.widths[long[0]]} cells, but "
                    f"the header has {width}. Part two rows that ran together, or put quotes "
                    f"around a cell that holds {self.separator!r}. {_ESCAPE_ADVICE}"
                )
            line = rows.lines[-1]
            yield rows._replace(cells=rows.cells[:width])

    def _parse(self, text: Text, width: int, line: int) -> _Rows:
        quoted = self._has_quotes(text)
        # Arrow takes a quote after a space for text.
        if quoted and _count(text, f'{self.separator} "'):
            between = re.escape(self.separator)
            text = re.sub(rf'({between}) +(?="(?!"[^{between}\n]))', r"\1", text.decode()).encode()
        ragged: list[Any] = []
        table = self._read(text, width, ragged)
        widths = np.full(len(table) + len(ragged), width, dtype=np.int32)
        if ragged:
            at = np.array([row.number - 1 for row in ragged])
            widths[at] = [row.actual_columns for row in ragged]
            table = self._with_ragged(table, ragged, at, max(width, int(widths.max())))
        if table is None:
            self._check_quotes(text.decode(), line)
            raise HemicycleError(
                f"{self.place}: a row from line {line} on ends within quotes or after the escape "
                "character. Correct it, or check `escape`."
            )
        cells = [column.chunk(0) for column in table.combine_chunks().columns]
        lines = np.arange(line, line + len(widths) + 1)
        if (quoted or self.spec.escape) and _count(text, "\n") != len(widths):
            self._check_quotes(text.decode(), line)
            lines[1:] += np.cumsum(sum(pc.count_substring(c, "\n").to_numpy() for c in cells))
        return _Rows(cells, widths, lines)

    def _has_quotes(self, text: Text) -> bool:
        return self.spec.quoted and b'"' in text

    def _with_ragged(
        self, table: pa.Table, ragged: list, at: np.ndarray, width: int
    ) -> pa.Table | None:
        if width > MAX_COLUMNS:
            raise HemicycleError(f"{self.place} has over {MAX_COLUMNS:,} columns. Make it long.")
        padded = (row.text + self.separator * (width - row.actual_columns) for row in ragged)
        others = self._read("\n".join([*padded, ""]).encode(), width, [])
        if len(others) != len(ragged):  # An open quote or an escape has swallowed the padding.
            return None
        blanks = [pa.repeat("", len(table))] * (width - table.num_columns)
        both = pa.concat_tables([pa.table([*table.columns, *blanks], others.column_names), others])
        return both.take(np.argsort(np.append(np.delete(np.arange(len(both)), at), at)))

    def _read(self, text: Text, width: int, ragged: list[Any]) -> pa.Table:
        """The rows that have `width` cells. The others are added to `ragged`."""

        def set_aside(row: Any) -> str:
            ragged.append(row)
            return "skip"

        names = [str(position) for position in range(width)]
        return csv.read_csv(
            pa.BufferReader(text),
            csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text) + 1),
            csv.ParseOptions(
                delimiter=self.separator,
                quote_char=self._has_quotes(text) and '"',
                escape_char=self.spec.escape or False,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )

    def _check_quotes(self, text: str, line: int) -> None:
        """A quote that is never closed would silently swallow the rows after it."""
        between = re.escape(self.separator)
        cells = rf'(?<![^{between}\n]){_quoted_text(self.spec)}("(?![^{between}\n ]))?'
        for cell in re.finditer(cells, text):
            if "\n" in cell[0] and not cell[1]:
                line += text.count("\n", 0, cell.start())
                raise HemicycleError(
                    f"{self.place}: the quote opened on line {line} is not closed where its cell "
                    f"ends. Close it, or set `quoted: false`. {_ESCAPE_ADVICE}"
                )


def _quoted_text(spec: TableSpec) -> str:
    """A pattern for an opening quote and what follows it, up to the closing one."""
    if not spec.escape:
        return r'"(?:[^"]++|"")*+'
    escape = re.escape(spec.escape)
    return rf'"(?:[^"{escape}]++|""|{escape}[\s\S])*+'


def _whole_rows(chunks: Iterator[bytes], spec: TableSpec) -> Iterator[Text]:
    """The text in pieces that end with a row. They grow in place, as copies are slow."""
    text, enough = bytearray(), _PIECE_BYTES
    for chunk in chunks:
        text += chunk
        if len(text) >= enough:
            if end := _end_of_rows(text, spec):
                piece, text = text, text[end:]
                del piece[end:]
                yield piece
            enough = len(text) + _PIECE_BYTES
    if text:
        yield text if text.endswith(b"\n") else text + b"\n"


def _end_of_rows(text: Text, spec: TableSpec) -> int:
    """The end of the last line that does not end inside quotes."""

    def quotes(part: Text) -> int:
        return _count(part, '"') - (part.count(f'{spec.escape}"'.encode()) if spec.escape else 0)

    end = last = text.rfind(b"\n") + 1
    count = quotes(text) - quotes(text[end:]) if spec.quoted and b'"' in text else 0
    for _ in range(HEAD_ROWS):
        if count % 2 == 0:
            return end
        start = text.rfind(b"\n", 0, end - 1) + 1
        count, end = count - quotes(text[start:end]), start
    return last  # A lone quote within a cell is never closed.


def _count(text: Text, sought: str) -> int:
    """How often some ASCII characters occur in a row. `bytes.count` takes twice as long or more."""
    letters, count = np.frombuffer(text, np.uint8), 0
    n_places = len(letters) - len(sought) + 1
    for start in range(0, n_places, _CHUNK_BYTES):
        stop = min(start + _CHUNK_BYTES, n_places)
        fits = (letters[start + at : stop + at] == ord(one) for at, one in enumerate(sought))
        count += int(np.count_nonzero(reduce(np.logical_and, fits)))
    return count


def _first_lines(text: Text, header_row: int) -> Text:
    """Enough to find the header in, and fewer if they are long."""
    end = 0
    for number in range(HEAD_ROWS):
        end = text.find(b"\n", end) + 1 or len(text)
        if end > _HEAD_BYTES // 8 and number > max(MAX_HEADER_ROWS, header_row):
            break
    return text[:end]


def _likeliest_separator(head: str, spec: TableSpec) -> str:
    """The one that occurs most in the lines that it cuts into equally many cells."""
    unquoted = re.sub(rf'(?<![^,;|\s]){_quoted_text(spec)}"', "", head) if spec.quoted else head
    lines = unquoted.split("\n")

    def regularity(separator: str) -> int:
        counts = Counter(line.count(separator) for line in lines)
        return max(count * times for count, times in counts.items())

    return max(",;\t|", key=regularity)


def _check_is_table(start: str, file: File, spec: TableSpec) -> None:
    if "\0" in start:
        raise _not_text(file, spec, ", as it holds NUL characters")
    if re.match(r"\s*<([?!]|\w[^>]*>\s*<)", start):
        raise HemicycleError(f"{file.place} holds a web page or XML, which is not read. Use CSV.")
    if re.match(r"\s*(\{|\[\s*\{)", start):
        raise HemicycleError(f"{file.place} holds JSON. End its name in .json, or set `rows`.")


def _not_text(file: File, spec: TableSpec, sign: str = "") -> HemicycleError:
    return HemicycleError(
        f"{file.place} is not {spec.encoding} text{sign}. Save it as CSV UTF-8, or set "
        "`encoding`: spreadsheets on Windows write cp1252 (cp1251 in Cyrillic). If it is no text "
        "at all, give it the ending of its format, such as .xlsx, .parquet, .rds or .dta."
    )
