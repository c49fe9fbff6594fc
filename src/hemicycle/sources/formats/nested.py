"""JSON, JSON Lines and Python's own records, whose rows may lie within other records."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np
import pyarrow as pa

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.block import Block
from hemicycle.sources.formats.delimited import stream_text
from hemicycle.sources.formats.files import File
from hemicycle.sources.formats.frames import as_text
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import clean, some

MAX_CHARACTERS = 1 << 30
_SAMPLE = 200
_CONTENT = re.compile(r"\S")


def read_json(file: File, spec: TableSpec, quality: Quality) -> Iterator[Block]:
    """The records in a document, or in the document on each line."""
    text = ""
    for chunk in stream_text(file, spec):
        text += chunk
        if len(text) > MAX_CHARACTERS:
            raise HemicycleError(f"{file.place} is over 1 GB, the limit for JSON. Split it.")
    decoder, documents, end = json.JSONDecoder(strict=False), [], 0
    try:
        while start := _CONTENT.search(text, end):
            document, end = decoder.raw_decode(text, start.start())
            documents.append(document)
        return read_nested(file.place, documents, spec, quality)
    except (json.JSONDecodeError, RecursionError) as error:
        raise HemicycleError(
            f"{file.place} is not valid JSON ({error}). Correct it, or get a fresh copy."
        ) from error


def read_nested(place: str, values: list, spec: TableSpec, quality: Quality) -> Iterator[Block]:
    """A row for each record at the end of the path `rows`, with the fields of those around it."""
    records, _ = _records_in(place, values)
    path = spec.rows.split(".") if spec.rows else _likeliest_path(records)
    levels: list[dict[str, pa.Array]] = []
    for depth, key in enumerate(path):
        if records and not any(key in record for record in records):
            keys = some(dict.fromkeys(str(name) for record in records for name in record), 20)
            raise HemicycleError(f"{place} has no {key!r} where `rows` leads, but only {keys}.")
        inner, counts = _records_in(place, [record.get(key) for record in records])
        detail = f"Records that have nothing under “{'.'.join(path[: depth + 1])}”"
        quality.note("Records without rows", (counts == 0).sum(), detail)
        outer = np.repeat(np.arange(len(records)), counts)
        levels.append(_fields(records, without=key))
        levels = [{name: cells.take(outer) for name, cells in level.items()} for level in levels]
        records = inner
    levels.append(_fields(records))
    # A name that several levels use is given the key of its level, as in `votes.id`.
    uses = Counter(name for level in levels for name in level)
    header = [
        clean(f"{key}.{name}" if key and uses[name] > 1 else name)
        for key, level in zip(["", *path], levels, strict=True)
        for name in level
    ]
    cells = [column for level in levels for column in level.values()]
    return iter([Block(place, header, np.arange(len(records)) + 1, cells)] if cells else [])


def _records_in(place: str, values: list) -> tuple[list, np.ndarray]:
    """The records that the values are or list, and how many each has."""
    lists = [v if isinstance(v, list) else [] if v is None else [v] for v in values]
    records = [record for listed in lists for record in listed]
    if not all(issubclass(kind, Mapping) for kind in set(map(type, records))):
        odd = next(record for record in records if not isinstance(record, Mapping))
        raise HemicycleError(
            f"{place} has {repr(odd)[:60]} where a record of named fields is expected. "
            "`rows` must lead to a list of such records."
        )
    return records, np.array([len(listed) for listed in lists], dtype=np.intp)


def _fields(records: list, without: str | None = None) -> dict[str, pa.Array]:
    """A column for each key. An inner record gives `outer.inner`, and a list gives none."""
    fields: dict[str, pa.Array] = {}
    for key in dict.fromkeys(key for keys in dict.fromkeys(map(tuple, records)) for key in keys):
        if key == without:
            continue
        values = [record.get(key) for record in records]
        kinds = set(map(type, values))
        if dict in kinds:
            inner = _fields([value if isinstance(value, dict) else {} for value in values])
            fields |= {f"{key}.{name}": cells for name, cells in inner.items()}
        elif list not in kinds:
            fields[str(key)] = as_text(values)
    return fields


def _likeliest_path(records: list) -> list[str]:
    """The path to the most numerous records, which is empty if none outnumber the outermost."""

    def candidates(outer: list, path: list[str], size: float) -> Iterator[tuple[float, list[str]]]:
        yield size, path
        sample, inner = outer[:_SAMPLE], dict[str, list]()
        for record in sample:
            for key, value in record.items():
                listed = value if isinstance(value, list) else [value]
                inner.setdefault(key, []).extend(item for item in listed if isinstance(item, dict))
        for key, found in inner.items():
            if found:
                yield from candidates(found, [*path, key], size * len(found) / len(sample))

    return max(candidates(records, [], 1.0), key=lambda candidate: candidate[0])[1]
