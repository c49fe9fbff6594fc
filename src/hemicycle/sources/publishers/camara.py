"""Brazil's Chamber of Deputies, from the yearly files of its open data service."""

from typing import Any

import numpy as np
import pandas as pd

from hemicycle.sources.checks.raw import RawRecords, exclude
from hemicycle.sources.formats.files import FileFinder
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.attributes import look_up, set_attributes
from hemicycle.sources.publishers.common.parties import Party
from hemicycle.sources.publishers.common.periods import Calendar
from hemicycle.sources.publishers.common.settings import PublisherSettings
from hemicycle.sources.publishers.common.source import TABULAR, Source, with_columns
from hemicycle.sources.publishers.common.tables import read_declared
from hemicycle.sources.quality import Quality

SOURCE = Source(
    title="Chamber of Deputies of Brazil",
    credit="Câmara dos Deputados, dadosabertos.camara.leg.br",
    ballots=("votacoesVotos*",),
    sides={"rollcalls": "votacoes-*"},
    signature=r"^votacoesVotos-\d{4}\.xlsx$|" + with_columns("idVotacao", "deputado_id", "voto"),
    settings=TABULAR | {"years"},
    analysis={"window": {"length": "3 months"}},
    parties=(
        Party("PSOL", "#68018d"),
        Party("PCdoB", "#800314"),
        Party("PT", "#e20e28"),
        Party("Rede", "#3ca08c", ["REDE"]),
        Party("PV", "#01652f"),
        Party("PSB", "#f2b600"),
        Party("PDT", "#fe8e6d"),
        Party("Solidariedade", "#f37021", ["SOLIDARIEDADE"]),
        Party("Avante", "#2eabb1", ["AVANTE"]),
        Party("Cidadania", "#ec008c", ["CIDADANIA"]),
        Party("MDB", "#009959"),
        Party("PSD", "#ffa400"),
        Party("PSDB", "#0080ff"),
        Party("Podemos", "#00d663", ["PODE"]),
        Party("União Brasil", "#00a0df", ["UNIÃO"]),
        Party("PP", "#54b8ea"),
        Party("Republicanos", "#005ca9", ["REPUBLICANOS"]),
        Party("Patriota", "#7aa33a", ["PATRIOTA"]),
        Party("PL", "#30306c"),
        Party("Novo", "#ec671c", ["NOVO"]),
    ),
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
    "attributes": {"state": "deputado_siglaUf"},
    "codes": {
        "Sim": "yes",
        "Não": "no",
        "Abstenção": "abstain",
        "Branco": "abstain",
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


def read(spec: PublisherSettings, quality: Quality) -> tuple[RawRecords, LayoutSettings]:
    """Floor votes. Without the `votacoes` files, committees are told by their size."""
    names = [f"votacoesVotos-{year}.*" for year in SOURCE.periods_asked(spec)] or SOURCE.ballots
    with FileFinder(quality) as finder:
        listings = SOURCE.side(finder, spec.path, "rollcalls")
        floor = {"keep": {"siglaOrgao": "PLEN"}} if listings else {"min_ballots": 100}
        raw, general = read_declared(SOURCE, spec, _DECLARED | floor | {"files": names}, quality)
        listed = look_up(raw.rollcalls["rollcall"], listings, ["id"], ["aprovacao"], spec)
    raw.trusted_ids = True  # Deputies choose their parliamentary names, and change them.
    exclude(raw.rollcalls, _is_secret(raw), "They were secret ballots, which list no votes")
    outcome = listed["aprovacao"].map({"1": "passed", "0": "failed"})
    set_attributes(raw, raw.rollcalls, outcome=outcome)
    return raw, general


def _is_secret(raw: RawRecords) -> pd.Series:
    """A secret ballot lists who took part, and no vote but the chair's code."""
    is_vote = ~np.isin(raw.codes, ["", "Artigo 17"])
    has_votes = np.zeros(len(raw.rollcalls), dtype=bool)
    for rollcall, _, code in raw.batches():
        has_votes[rollcall[is_vote[code]]] = True
    ids = raw.rollcalls["rollcall"]
    return ~ids.isin(ids[has_votes])
