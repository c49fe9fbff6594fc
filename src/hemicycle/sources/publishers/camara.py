"""Brazil's Chamber of Deputies, from the yearly files of its open data service."""

from typing import Any

from hemicycle.sources.checks.raw import Raw
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.periods import Calendar
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import RESAVED, Source
from hemicycle.sources.publishers.common.tables import has_side, read_declared
from hemicycle.sources.quality import Quality

SOURCE = Source(
    title="Chamber of Deputies of Brazil",
    credit="Câmara dos Deputados, dadosabertos.camara.leg.br",
    ballots=("votacoesVotos*",),
    sides={"rollcalls": "votacoes-*"},
    settings=RESAVED | {"years"},
    defaults={"window": {"length": "3 months"}},
    base="https://dadosabertos.camara.leg.br/arquivos",
    period_files=lambda _, year: [
        f"{kind}/csv/{kind}-{year}.csv" for kind in ("votacoesVotos", "votacoes")
    ],
    calendar=Calendar("years", default=["2023-"]),
)
_DECLARED: dict[str, Any] = {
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


def read(spec: PublisherSettings, quality: Quality) -> tuple[Raw, LayoutSettings]:
    """Floor votes. Without the `votacoes` files, committees are told by their size."""
    files = [f"votacoesVotos-{year}.*" for year in SOURCE.periods_asked(spec)]
    has_rollcalls = has_side(SOURCE, spec, "rollcalls")
    floor = {"keep": {"siglaOrgao": "PLEN"}} if has_rollcalls else {"min_ballots": 100}
    declared = _DECLARED | floor | ({"files": files} if files else {})
    raw, general = read_declared(SOURCE, spec, declared, quality)
    raw.trusted_ids = True  # Deputies choose their parliamentary names, and change them.
    return raw, general
