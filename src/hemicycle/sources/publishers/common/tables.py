"""Read a publisher of plain tables by declaring its columns and codes to the general reader."""

import codecs
from typing import Any

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.formats.block import Block, columns_named
from hemicycle.sources.formats.cells import read_blocks
from hemicycle.sources.formats.files import File, FileFinder
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.sides import join_sides
from hemicycle.sources.layouts.table import collect
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import Source
from hemicycle.sources.quality import Quality

_SIDES = {"rollcall": "rollcalls", "member": "members"}


def read_declared(
    source: Source, spec: PublisherSettings, declared: dict[str, Any], quality: Quality
) -> tuple[RawRecords, LayoutSettings]:
    """Read a long table and the side tables that are declared, of which only dates are needed."""
    declared = {"layout": "long", "files": source.ballots, "attributes": {}} | declared
    with FileFinder(quality) as finder:
        sides = {}
        for key, kind in _SIDES.items():
            if kind not in declared:
                continue
            declared[kind] = declared[kind] | {"files": source.sides[kind], "attributes": {}}
            if files := source.side(finder, spec.path, kind):
                sides[key] = files
            elif key == "rollcall" and "date" not in declared["columns"]:
                raise HemicycleError(
                    f"The dates of roll calls are in a file named like {source.sides[kind]}, "
                    f"which is not in or beside {spec.path}. Get it from the publisher."
                )
        general = spec.over(**declared)
        blocks = read_blocks(finder.find(spec.path, general.files), general, quality)
        optional = list(declared["attributes"].values())
        raw = collect((_completed(block, optional) for block in blocks), general, quality)
        join_sides(raw, sides, general, quality)
    return raw, general


def is_empty(file: File, quality: Quality) -> bool:
    """Whether a file is blank, as a table without a header is before its first row."""
    with file.open() as stream:
        blank = not stream.read(64).removeprefix(codecs.BOM_UTF8).strip()
    if blank:
        quality.note_empty(file.place)
    return blank


def _completed(block: Block, columns: list[str]) -> Block:
    for name in columns:
        block = block if columns_named(block, name) else block.with_column(name, "")
    return block
