"""The real chambers on which blocs are judged, and their spells as matrices."""

from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle import analyse, load_source
from hemicycle.analysis.building import build_vectors
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Term
from hemicycle.results import Results
from hemicycle.sources.checks.records import Records

TABLES = ["blocs", "bloc_spells", "term_blocs", "wings", "movers", "bloc_events"]


class RealChamber(NamedTuple):
    path: str
    source: str
    reading: dict[str, Any] | None = None
    analysis: dict[str, Any] | None = None

    def settings(self, seed: int) -> dict[str, Any]:
        """Every month with a few roll calls is a window. Blocs do not depend on windows."""
        window = {"length": "1 month", "min_rollcalls": 3, "min_voting": 0.02}
        return {"seed": seed, "window": window} | (self.analysis or {})


_PARLIAMENT = "howtheyvote/member_votes_2022_2025_for_against_only.csv.gz"
_MEXICAN = {
    "layout": "members_in_columns",
    "codes": {0: "not_in_office", 1: "yes", 2: "no", 3: "abstain", 4: "absent", 5: "absent"},
}
_VOTES = {"columns": {"date": ["yr", "mo", "dy"], "term": "leg"}}
HELD_OUT = {
    "Mexico 2006": RealChamber(
        "tables/mexico-rc60.csv.zip",
        "table",
        _MEXICAN
        | {
            "files": "rc60.csv",
            "members": {
                "files": "dipdat60.csv",
                "columns": {"member": [], "name": "nom", "party": "part"},
            },
        }
        | {"rollcalls": {"files": "votdat60.csv", "escape": "\\"} | _VOTES},
    ),
    "Mexico 2009": RealChamber(
        "r-stata/rc61.RData",
        "table",
        _MEXICAN
        | {
            "sheet": "rc",
            "members": {
                "sheet": "dipdat",
                "columns": {"member": "id", "name": [], "party": "part"},
            },
        }
        | {"rollcalls": {"sheet": "votdat"} | _VOTES},
    ),
    "Michigan": RealChamber("tables/legiscan-michigan", "legiscan"),
}
"""The thresholds were set without a look at these, so they are the fairer test."""
CHAMBERS = {
    "US Senate": RealChamber("voteview", "voteview", {"chamber": "Senate"}),
    "US House": RealChamber("voteview", "voteview", {"chamber": "House"}),
    "European Parliament": RealChamber(_PARLIAMENT, "howtheyvote"),
    "Commons": RealChamber("publicwhip", "publicwhip"),
    "Bundestag": RealChamber("bundestag", "bundestag"),
    "Duma": RealChamber("duma/duma6-poll.tar.xz", "duma", {}, {"absence_is_position": True}),
    "Brazil": RealChamber("camara", "camara"),
    "UN": RealChamber("unga", "unga", {}, {"pool_terms": True, "window": {"length": "term"}}),
    "Czechia": RealChamber("psp", "psp"),
    "Sweden": RealChamber("riksdag/votering-201819-201920.rebuilt.csv.xz", "riksdag"),
    "Finland": RealChamber("popolo", "popolo"),
    "Switzerland": RealChamber("parlament-ch", "parlament-ch"),
    "Oregon": RealChamber("legiscan", "legiscan"),
    "France": RealChamber("tables/france-2022-2024.csv.xz", "table", {"no_party": "PO793087"}),
    **HELD_OUT,
}


class Case(NamedTuple):
    records: Records
    settings: dict[str, Any]
    terms: list[Term]
    results: Results


@lru_cache(maxsize=len(CHAMBERS))
def analyse_chamber(name: str, data: Path, seed: int) -> Case:
    chamber = CHAMBERS[name]
    records = load_source(data / chamber.path, chamber.source, **(chamber.reading or {}))
    settings = chamber.settings(seed)
    vectors = build_vectors(records.votes, records.rollcalls, records.members, Analysis(**settings))
    results = analyse(records, tables=TABLES, cores=1, **settings)
    return Case(records, settings, vectors.terms, results)


def rows_of(table: pd.DataFrame, term: Term) -> pd.DataFrame:
    return table[(table["chamber"] == term.chamber) & (table["term"] == term.name)]


def as_matrix(spells: pd.DataFrame, term: Term, labels: pd.Series) -> NDArray[np.int16]:
    """By member and roll call: the label of the member's spell, or -1."""
    matrix = np.full(term.ballots.shape, -1, np.int16)
    rows = pd.Index(term.members["member"]).get_indexer(spells["member"])
    spans = zip(spells["first_rollcall"], spells["last_rollcall"], strict=True)
    for row, (first, last), label in zip(rows, spans, labels.fillna(-1), strict=True):
        matrix[row, first - 1 : last] = label
    return matrix
