"""How a publisher is described."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from hemicycle.sources.formats.files import File, FileFinder, matches
from hemicycle.sources.publishers.common.parties import Party
from hemicycle.sources.publishers.common.periods import Calendar
from hemicycle.sources.publishers.common.settings import PublisherSettings

RESAVED = frozenset({"encoding", "date_format"})
"""The settings that a trip through a spreadsheet may call for."""
TABULAR = RESAVED | {"attributes"}
"""Those of a source whose table of ballots has a header, and maybe columns worth keeping."""


@dataclass(frozen=True)
class Source:
    """What is known of a source before any file is opened."""

    title: str
    credit: str
    ballots: tuple[str, ...]
    """Patterns for the names of the files that hold ballots."""
    sides: Mapping[str, str] = field(default_factory=dict)
    """Patterns for the names of the files that are read beside them."""
    side_archive: str = ""
    """The name of an archive in which side files come apart from the ballots."""
    signature: str = ""
    """A regular expression that tells such a file by its name and, below that, its first lines."""
    settings: frozenset[str] = frozenset()
    """The settings that it uses, beyond the common ones."""

    analysis: Mapping[str, Any] = field(default_factory=dict)
    """The settings of the analysis that suit it better than the usual ones."""
    parties: Sequence[Party] = ()
    right: Sequence[str] = ()
    """The parties that anchor the right, where left against right is the main divide."""

    base: str = ""
    """The start of every address. Without one, users bring the files."""
    shared_files: tuple[str, ...] = ()
    """The addresses, relative to `base`, that are fetched whatever the period."""
    period_files: Callable[[PublisherSettings, int], list[str]] | None = None
    """Those of one period. It is 0, for all, if none is asked for and there is no default."""
    calendar: Calendar | None = None
    stopped: str = ""
    """When the data ends, if the publisher no longer adds to it."""

    @property
    def defaults(self) -> dict[str, Any]:
        """An overlay on a dataset's default settings."""
        colours = {party.name: party.colour for party in self.parties}
        return {"party_colours": colours, "positions": {"right": self.right}, **self.analysis}

    def periods_asked(self, spec: PublisherSettings) -> list[int]:
        """The periods to read from the files at hand. None asked for means all."""
        asked = getattr(spec, self.calendar.setting) if self.calendar else []
        return self.calendar.expand(asked) if self.calendar and asked else []

    def side(self, finder: FileFinder, path: Path | None, kind: str) -> list[File]:
        """The side files of one kind: those within `path`, or else those next to it."""
        patterns = [self.sides[kind]]
        return finder.beside(path, patterns) or self.next_to(finder, path, patterns)

    def next_to(self, finder: FileFinder, path: Path | None, patterns: Sequence[str]) -> list[File]:
        """The matches next to a file, loose or in the archive of side files."""
        paths = self.neighbours(path, patterns)
        found = (file for near in paths for file in finder.beside(near, patterns))
        return list({file.place: file for file in found}.values())

    def neighbours(self, path: Path | None, patterns: Sequence[str]) -> list[Path]:
        """The files on disk that `next_to` may open."""
        if not (path and path.is_file() and patterns):
            return []
        wanted = [*patterns, self.side_archive]
        return sorted(near for near in path.parent.iterdir() if matches(near.name, wanted))


def with_columns(*names: str) -> str:
    """The signature of a header with these columns and no date, as a user's own join would have.

    Examples
    --------
    >>> import re
    >>> headers = ["vote;rcid;x", "rcid,voter", "rcid,vote,date"]
    >>> [bool(re.search(with_columns("rcid", "vote"), header)) for header in headers]
    [True, False, False]
    """
    return "^(?!.*(?:date|timestamp))" + "".join(rf"(?=.*\b{name}\b)" for name in names)
