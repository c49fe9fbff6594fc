"""Publishers of plain tables, declared as column and code maps on the general reader."""

from typing import Any

import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.dates import parse_dates
from hemicycle.sources.checks.raw import Raw
from hemicycle.sources.formats.cells import read_columns
from hemicycle.sources.formats.files import Shelf
from hemicycle.sources.layouts import table
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.catalog import SOURCES
from hemicycle.sources.publishers.settings import PublisherSettings
from hemicycle.sources.quality import Quality

HOWTHEYVOTE: dict[str, Any] = {
    "columns": {
        "rollcall": "vote_id",
        "member": "member_id",
        "vote": "position",
        "party": "group_code",
    },
    "codes": {"FOR": "yes", "AGAINST": "no", "ABSTENTION": "abstain", "DID_NOT_VOTE": "absent"},
    "members": {"columns": {"member": "id", "name": ["first_name", "last_name"]}},
    "rollcalls": {
        "columns": {
            "rollcall": "id",
            "date": "timestamp",
            "title": ["display_title", "description"],
            "yes_total": "count_for",
            "no_total": "count_against",
            "abstain_total": "count_abstention",
            "absent_total": "count_did_not_vote",
        }
    },
    "no_party": ["NI"],
    "terms": {"9": "2019-07-02", "10": "2024-07-16"},
}

CAMARA: dict[str, Any] = {
    "columns": {
        "date": "dataHoraVoto",
        "rollcall": "idVotacao",
        "member": "deputado_id",
        "vote": "voto",
        "name": "deputado_nome",
        "party": "deputado_siglaPartido",
        "term": "deputado_idLegislatura",
    },
    "codes": {
        "Sim": "yes",
        "Não": "no",
        "Abstenção": "abstain",
        "Obstrução": "abstain",
        "Artigo 17": "absent",  # The chair, who is in office but may not vote.
        "": "absent",
    },
    "rollcalls": {
        "columns": {
            "rollcall": "id",
            "date": [],
            "title": "descricao",
            "yes_total": "votosSim",
            "no_total": "votosNao",
        }
    },
    "no_party": ["S.PART."],
    "infer_absences": True,
}

UNGA: dict[str, Any] = {
    "columns": {"rollcall": "rcid", "member": "country_code", "name": "country", "vote": "vote"},
    "rollcalls": {"columns": {"rollcall": "rcid", "term": "session", "title": ["unres", "short"]}},
    "drop_undated": True,
}


def read_howtheyvote(spec: PublisherSettings, quality: Quality) -> tuple[Raw, LayoutSettings]:
    """The European Parliament. Terms come from the groups' memberships, if those are there."""
    with Shelf() as shelf:
        files = shelf.beside(spec.path, [SOURCES["howtheyvote"].sides["terms"]])
        memberships = read_columns(files, ["term", "start_date"], spec)
    days = parse_dates(memberships["start_date"], spec.date_format, lambda _: files[0].place)
    found = pd.Series(memberships["start_date"].map(days)).groupby(memberships["term"]).min()
    return _read(spec, HOWTHEYVOTE | {"terms": dict(found) | HOWTHEYVOTE["terms"]}, quality)


def read_camara(spec: PublisherSettings, quality: Quality) -> tuple[Raw, LayoutSettings]:
    """Brazil's floor votes. Without the `votacoes` files, committees are told by their size."""
    files = [f"votacoesVotos-{year}.*" for year in spec.years]
    has_rollcalls = _has_side(spec, "rollcalls")
    floor = {"keep": {"siglaOrgao": "PLEN"}} if has_rollcalls else {"min_ballots": 100}
    raw, general = _read(spec, CAMARA | floor | ({"files": files} if files else {}), quality)
    raw.trusted_ids = True  # Deputies choose their parliamentary names, and change them.
    return raw, general


def read_unga(spec: PublisherSettings, quality: Quality) -> tuple[Raw, LayoutSettings]:
    """The General Assembly, in which a session counts as a term."""
    return _read(spec, UNGA, quality)


def _has_side(spec: PublisherSettings, side: str) -> bool:
    with Shelf() as shelf:
        return bool(shelf.beside(spec.path, [SOURCES[spec.source].sides[side]]))


def _read(
    spec: PublisherSettings, declared: dict[str, Any], quality: Quality
) -> tuple[Raw, LayoutSettings]:
    """Add the catalog's file names to a declaration, and read by it."""
    source = SOURCES[spec.source]
    declared = {"layout": "long", "files": source.ballots} | declared
    for side in {"members", "rollcalls"} & set(declared):
        if _has_side(spec, side):
            declared[side] = declared[side] | {"files": source.sides[side]}
        elif side == "members" or "date" in declared["columns"]:
            del declared[side]
        else:
            raise HemicycleError(
                f"The dates of roll calls are in a file named like {source.sides[side]}, which "
                f"is not in or beside {spec.path}. Get it from the publisher."
            )
    return table.read(spec.over(**declared), quality)
