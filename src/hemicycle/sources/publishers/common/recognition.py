"""Tell a publisher's files from a user's own by their names and first lines."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.cells import read_blocks
from hemicycle.sources.formats.endings import WORKBOOKS
from hemicycle.sources.formats.files import File, FileFinder, matches
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.publishers.common.source import Source
from hemicycle.sources.quality import Quality

_FILES_TRIED = 12
_HEAD_BYTES = 8_000
_HEAD_ROWS = 12
_MAX_WORKBOOK_BYTES = 1 << 20


def first_match(path: Path, sources: Mapping[str, Source]) -> str | None:
    """The source whose signature one of the first files at `path` bears."""
    patterns = [pattern for source in sources.values() for pattern in source.ballots]
    # Whichever reader gets a damaged file says what is wrong with it.
    with suppress(HemicycleError), FileFinder() as finder:
        for file in islice(finder.find(path, patterns), _FILES_TRIED):
            named = [name for name in sources if matches(file.name, sources[name].ballots)]
            head = f"{file.name}\n{_head(file)}" if named else ""
            for name in named:
                if re.search(sources[name].signature, head, re.IGNORECASE | re.MULTILINE):
                    return name
    return None


def _head(file: File) -> str:
    if not file.name.endswith(WORKBOOKS):
        with file.open() as stream:
            return stream.read(_HEAD_BYTES).decode("utf-8-sig", errors="replace")
    with suppress(HemicycleError):
        file.read(_MAX_WORKBOOK_BYTES)  # A workbook is parsed whole, so a large one is not tried.
        for block in read_blocks([file], TableSpec(header_row=1), Quality()):
            cells = (column[:_HEAD_ROWS].to_pylist() for column in block.cells)
            return "\n".join(map(",".join, [block.header, *zip(*cells, strict=True)]))
    return ""
