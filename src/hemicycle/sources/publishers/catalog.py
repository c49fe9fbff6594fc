"""The known sources: their credit, defaults, addresses and files. Cheap to import."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote, urlsplit

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.formats.files import TABLES, paths_beside, paths_in
from hemicycle.sources.publishers.settings import PublisherSettings

COMMON_SETTINGS = {"source", "path", "url", *CheckSettings.model_fields} - {"date_format"}
_RESAVED = {"encoding", "date_format"}  # What a trip through a spreadsheet may call for.
_PARLIAMENTS = (1997, 2001, 2005, 2010, 2015, 2017, 2019, 2024)


@dataclass(frozen=True)
class Source:
    """What is known of a source before any file is opened."""

    title: str
    credit: str
    reader: str
    """`module:function` within `hemicycle.sources`, with the signature of `read.read_raw`."""
    ballots: tuple[str, ...]
    """Patterns for the names of the files that hold ballots."""
    sides: dict[str, str] = field(default_factory=dict)
    """Patterns for the names of the files that are read beside them."""
    settings: set[str] = field(default_factory=set)
    """The settings that it uses, beyond the common ones."""
    defaults: dict[str, Any] = field(default_factory=dict)
    """An overlay on the default analysis settings."""
    base: str | None = None
    addresses: Callable[[PublisherSettings], list[str]] | None = None
    """What to fetch, relative to `base`."""


def _voteview_addresses(spec: PublisherSettings) -> list[str]:
    chamber = spec.chamber[0] if spec.chamber else "HS"
    congresses = [f"{number:03}" for number in spec.congresses] or ["all"]
    kinds = ("votes", "rollcalls", "members")
    tables = [f"{kind}/{chamber}{number}_{kind}.csv" for number in congresses for kind in kinds]
    return [*tables, "parties/HSall_parties.csv"]


def _camara_addresses(spec: PublisherSettings) -> list[str]:
    if not spec.years:
        raise HemicycleError("The camara source needs `years`, such as 2023-2025, or a `path`.")
    kinds = ("votacoesVotos", "votacoes")
    return [f"{kind}/csv/{kind}-{year}.csv" for year in spec.years for kind in kinds]


SOURCES = {
    "table": Source(
        title="Roll calls",
        credit="",
        reader="layouts.table:read",
        ballots=TABLES,
        settings={"files", "columns", "sheet", "header_row", "separator", "escape", "layout"}
        | {"ignore", "members", "rollcalls", *_RESAVED},
    ),
    "duma": Source(
        title="Russian State Duma",
        credit="vote.duma.gov.ru, as copied by github.com/data-dumaGovRu/vote",
        reader="publishers.duma:read",
        ballots=("[0-9]*.json",),
        defaults={"nulls": {"absence_is_position": True}},
        base="https://github.com/data-dumaGovRu/vote/archive/refs/heads",
        addresses=lambda spec: ["master.zip"],
    ),
    "voteview": Source(
        title="United States Congress",
        credit="Lewis, Poole, Rosenthal, Boche, Rudkin and Sonnet, "
        "Voteview: Congressional Roll-Call Votes Database, voteview.com",
        reader="publishers.voteview:read",
        ballots=("*_votes.*",),
        sides={"members": "*_members.*", "rollcalls": "*_rollcalls.*", "parties": "*_parties.*"},
        settings={"chamber", "congresses", *_RESAVED},
        base="https://voteview.com/static/data/out",
        addresses=_voteview_addresses,
    ),
    "howtheyvote": Source(
        title="European Parliament",
        credit="HowTheyVote.eu, under the Open Database License",
        reader="publishers.declared:read_howtheyvote",
        ballots=("member_votes.*",),
        sides={"members": "members.*", "rollcalls": "votes.*", "terms": "group_memberships.*"},
        settings=_RESAVED,
        base="https://github.com/HowTheyVote/data/releases/latest/download",
        addresses=lambda spec: [
            f"{table}.csv.gz" for table in ("member_votes", "votes", "members", "group_memberships")
        ],
    ),
    "camara": Source(
        title="Chamber of Deputies of Brazil",
        credit="Câmara dos Deputados, dadosabertos.camara.leg.br",
        reader="publishers.declared:read_camara",
        ballots=("votacoesVotos*",),
        sides={"rollcalls": "votacoes-*"},
        settings={"years", *_RESAVED},
        defaults={"window": {"length": "3 months"}},
        base="https://dadosabertos.camara.leg.br/arquivos",
        addresses=_camara_addresses,
    ),
    "publicwhip": Source(
        title="House of Commons of the United Kingdom",
        credit="The Public Whip, publicwhip.org.uk, under the Open Database License",
        reader="publishers.publicwhip:read",
        ballots=("votematrix*.dat",),
        sides={"members": "votematrix*.txt"},
        settings={"years", *_RESAVED},
        defaults={"window": {"length": "3 months"}},
        base="https://www.publicwhip.org.uk/data",
        addresses=lambda spec: [
            f"votematrix-{year}.{ending}"
            for year in spec.years or _PARLIAMENTS
            for ending in ("dat", "txt")
        ],
    ),
    "bundestag": Source(
        title="German Bundestag",
        credit="Deutscher Bundestag, bundestag.de",
        reader="publishers.bundestag:read",
        ballots=("*.xls", "*.xlsx", "*.csv"),
        settings={"encoding"},
        defaults={"window": {"length": "6 months"}},
    ),
    "unga": Source(
        title="United Nations General Assembly",
        credit="Erik Voeten, United Nations General Assembly Voting Data (CC0), "
        "as reshaped by the R package unvotes",
        reader="publishers.declared:read_unga",
        ballots=("unvotes.*", "un_votes.*"),
        sides={"rollcalls": "*roll_calls.*"},
        settings=_RESAVED,
        defaults={"window": {"length": "term"}},
    ),
}


def downloads(spec: PublisherSettings) -> dict[str, str]:
    """The addresses to fetch, by file name. There are none when the spec has a path."""
    if spec.path:
        return {}
    source = SOURCES[spec.source]
    if source.addresses:
        base, mark, query = (spec.url or source.base or "").partition("?")
        return {
            PurePosixPath(tail).name: f"{base.rstrip('/')}/{tail}{mark}{query}"
            for tail in source.addresses(spec)
        }
    if not spec.url:
        raise HemicycleError(f"The {spec.source} source needs a `path` or a `url`.")
    name = PurePosixPath(unquote(urlsplit(spec.url).path)).name
    return {name if name.strip(".") else "votes.csv": spec.url}


def input_files(spec: PublisherSettings) -> list[Path]:
    """Every file on disk that reading `spec` may open."""
    source = SOURCES[spec.source]
    found = paths_beside(spec.path, list(source.sides.values())) if spec.path else []
    if spec.path:
        found += paths_in(spec.path, spec.files or source.ballots)
    for side in filter(None, (spec.members, spec.rollcalls)):
        if side.path:
            found += paths_in(side.path, side.files or TABLES)
        elif spec.path:
            found += paths_beside(spec.path, side.files)
    return sorted(set(found))
