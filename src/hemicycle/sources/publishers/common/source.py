"""How a publisher is described."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hemicycle.sources.formats.files import File, Shelf
from hemicycle.sources.publishers.common.periods import Calendar
from hemicycle.sources.publishers.common.settings import PublisherSettings

RESAVED = frozenset({"encoding", "date_format"})
"""The settings that a trip through a spreadsheet may call for."""


@dataclass(frozen=True)
class Source:
    """What is known of a source before any file is opened."""

    title: str
    credit: str
    ballots: tuple[str, ...]
    """Patterns for the names of the files that hold ballots."""
    sides: Mapping[str, str] = field(default_factory=dict)
    """Patterns for the names of the files that are read beside them."""
    settings: frozenset[str] = frozenset()
    """The settings that it uses, beyond the common ones."""
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """An overlay on the default analysis settings."""

    base: str = ""
    """The start of every address. Without one, users bring the files."""
    shared_files: tuple[str, ...] = ()
    """The addresses, relative to `base`, that are fetched whatever the period."""
    period_files: Callable[[PublisherSettings, int | None], list[str]] | None = None
    """Those of one period, or of all at once if none is asked for and there is no default."""
    calendar: Calendar | None = None
    stopped: str = ""
    """When the data ends, if the publisher no longer adds to it."""

    def side(self, shelf: Shelf, path: Path | None, kind: str) -> list[File]:
        """The side files of one kind that go with the ballots at `path`."""
        return shelf.beside(path, [self.sides[kind]])

    def periods_asked(self, spec: PublisherSettings) -> list[int]:
        """The periods to read from the files at hand. None asked for means all."""
        asked = getattr(spec, self.calendar.setting) if self.calendar else []
        return self.calendar.expand(asked) if self.calendar and asked else []
