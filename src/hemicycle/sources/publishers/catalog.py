"""The known sources, and the addresses and files of a dataset. Listing them imports none."""

import pkgutil
from collections.abc import Collection, Iterator, Mapping
from importlib import import_module
from pathlib import Path, PurePosixPath
from types import ModuleType
from typing import NamedTuple

from hemicycle.sources import publishers
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.formats.files import TABLES, paths_beside, paths_in
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import Source

_NEUTRAL_SETTINGS = {"source", "path", "url", *CheckSettings.model_fields} - {"date_format"}
"""Those that say nothing of a file's layout."""
COMMON_SETTINGS = _NEUTRAL_SETTINGS | {"members", "rollcalls"}
PUBLISHERS = [
    module.name.replace("_", "-")
    for module in pkgutil.iter_modules(publishers.__path__)
    if not module.ispkg and module.name != "catalog"
]
_OWN_TABLES = Source(
    title="Roll calls", credit="", ballots=TABLES, settings=frozenset(LayoutSettings.model_fields)
)


def module_of(publisher: str) -> ModuleType:
    """The module with a publisher's `SOURCE` and `read`."""
    return import_module(f"{publishers.__name__}.{publisher.replace('-', '_')}")


class _Sources(Mapping[str, Source]):
    def __getitem__(self, name: str) -> Source:
        if name == "table":
            return _OWN_TABLES
        if name not in PUBLISHERS:
            raise KeyError(name)
        return module_of(name).SOURCE

    def __iter__(self) -> Iterator[str]:
        return iter(["table", *PUBLISHERS])

    def __len__(self) -> int:
        return 1 + len(PUBLISHERS)


SOURCES = _Sources()
"""By name. A publisher's module, and with it pandas, is imported when it is looked up."""


class Address(NamedTuple):
    """A file to fetch."""

    url: str
    setting: str = ""
    """The setting that asks for its period."""
    period: int | None = None
    may_be_missing: bool = False
    """Whether its period is so new that nothing may have been published yet."""


def addresses(spec: PublisherSettings) -> dict[str, Address]:
    """The publisher's files to fetch, by name. There are none when the spec has a path."""
    source = SOURCES[spec.source]
    if spec.path or not source.base:
        return {}
    base, mark, query = (spec.url or source.base).partition("?")
    return {
        PurePosixPath(file.url).name: file._replace(
            url=f"{base.rstrip('/')}/{file.url}{mark}{query}"
        )
        for file in (*_period_files(source, spec), *map(Address, source.shared_files))
    }


def _period_files(source: Source, spec: PublisherSettings) -> Iterator[Address]:
    if not (source.period_files and (calendar := source.calendar)):
        return
    asked = getattr(spec, calendar.setting)
    if not asked and not calendar.default:
        yield from map(Address, source.period_files(spec, 0))
        return
    for period in calendar.expand(asked):
        for tail in source.period_files(spec, period):
            yield Address(tail, calendar.setting, period, calendar.may_be_missing(period))


def recognise(path: Path, settings: Collection[str] = ()) -> str | None:
    """The publisher whose layout a file, folder or archive has, if any.

    Whoever gives `settings` that describe a layout, or side tables, means the general reader.

    Examples
    --------
    >>> recognise(Path("resources/senate109.csv.gz")) is None
    True
    """
    from hemicycle.sources.publishers.common.recognition import first_match  # It needs pandas.

    asked = _OWN_TABLES.settings.intersection(settings) - _NEUTRAL_SETTINGS
    name = first_match(path, {name: SOURCES[name] for name in PUBLISHERS})
    return name if name and asked <= SOURCES[name].settings else None


def input_files(spec: PublisherSettings) -> list[Path]:
    """Every file on disk that reading `spec` may open."""
    source = SOURCES[spec.source]
    found = paths_beside(spec.path, list(source.sides.values())) if spec.path else []
    if spec.path:
        found += paths_in(spec.path, spec.files or source.ballots)
        found += source.neighbours(spec.path, list(source.sides.values()))
    for side in filter(None, (spec.members, spec.rollcalls)):
        if side.path:
            found += paths_in(side.path, side.files or TABLES)
        elif spec.path:
            found += paths_beside(spec.path, side.files)
    return sorted(set(found))
