"""All stages, and which of them feeds which."""

from collections.abc import Iterable
from difflib import get_close_matches
from graphlib import TopologicalSorter

from hemicycle.analysis.series.stages import SERIES_STAGES
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stage import MATRIX, Stage
from hemicycle.analysis.term.stages import TERM_STAGES
from hemicycle.analysis.window.stages import WINDOW_STAGES
from hemicycle.errors import HemicycleError

STAGES = {stage.name: stage for stage in (*WINDOW_STAGES, *TERM_STAGES, *SERIES_STAGES)}

RECORD_TABLES = ("votes", "rollcalls", "members", "inputs")
"""What reading gives."""
VECTOR_TABLES = ("windows", "quality")
"""What building the vote vectors gives."""
VECTOR_SETTINGS = (
    "window",
    "absence_is_position",
    "pool_terms",
    "group_by",
    "split_by",
    "standardised.n_rollcalls",
    "standardised.min_dissent",
)

ALWAYS_MADE = {
    *RECORD_TABLES,
    *VECTOR_TABLES,
    *(table for stage in STAGES.values() if not stage.switch for table in stage.public),
}
PARQUET_ONLY = {*RECORD_TABLES, *(name for stage in STAGES.values() for name in stage.parquet_only)}


def writers(table: str, settings: Analysis) -> list[Stage]:
    """The stages that are switched on and write a table, or `stage.table`."""
    only, _, table = table.rpartition(".")
    return [
        stage
        for stage in STAGES.values()
        if table in stage.writes and only in ("", stage.name) and stage.is_on(settings)
    ]


def sources_of(stage: Stage, settings: Analysis) -> list[Stage]:
    """The stages whose tables this one reads."""
    sources = (writer for table in stage.reads for writer in writers(table, settings))
    return list(dict.fromkeys(sources))


def argument_name(table: str) -> str:
    return table.rpartition(".")[2]


def public_tables(settings: Analysis) -> list[str]:
    """Every table that users get with these settings."""
    made = (table for stage in STAGES.values() if stage.is_on(settings) for table in stage.public)
    return [*RECORD_TABLES, *VECTOR_TABLES, *dict.fromkeys(made)]


def stages_for(tables: Iterable[str], settings: Analysis) -> list[Stage]:
    """The stages that these tables need, each after those that it reads from."""
    known = {*public_tables(settings)}
    needs: dict[Stage, list[Stage]] = {}
    waiting = []
    for table in tables:
        if table == MATRIX or not (table in known or writers(table, settings)):
            guess = "".join(f" Did you mean {name}?" for name in get_close_matches(table, known, 1))
            raise HemicycleError(f"There is no table {table!r} with these settings.{guess}")
        waiting += writers(table, settings)
    for stage in waiting:
        if stage not in needs:
            needs[stage] = sources_of(stage, settings)
            waiting += needs[stage]
    return list(TopologicalSorter(needs).static_order())
