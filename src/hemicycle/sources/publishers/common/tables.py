"""Read a publisher of plain tables by declaring its columns and codes to the general reader."""

from typing import Any

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import Raw
from hemicycle.sources.formats.files import FileFinder
from hemicycle.sources.layouts import table
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import Source
from hemicycle.sources.quality import Quality


def read_declared(
    source: Source, spec: PublisherSettings, declared: dict[str, Any], quality: Quality
) -> tuple[Raw, LayoutSettings]:
    """Add the source's file names to a declaration, and read by it."""
    declared = {"layout": "long", "files": source.ballots} | declared
    for side in {"members", "rollcalls"} & set(declared):
        if has_side(source, spec, side):
            declared[side] = declared[side] | {"files": source.sides[side]}
        elif side == "members" or "date" in declared["columns"]:
            del declared[side]
        else:
            raise HemicycleError(
                f"The dates of roll calls are in a file named like {source.sides[side]}, which "
                f"is not in or beside {spec.path}. Get it from the publisher."
            )
    return table.read(spec.over(**declared), quality)


def has_side(source: Source, spec: PublisherSettings, kind: str) -> bool:
    """Whether a side file of this kind goes with the ballots."""
    with FileFinder() as finder:
        return bool(source.side(finder, spec.path, kind))
