"""The whole analysis in one process."""

import sys
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import pandas as pd
from tqdm import tqdm

from hemicycle.analysis.building import Vectors
from hemicycle.analysis.running import bind, in_threads, key_of, stack
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stage import MATRIX, Scope, Stage
from hemicycle.analysis.stages import argument_name, stages_for, writers
from hemicycle.analysis.vectors import Term, Window
from hemicycle.tables import concatenate, to_arrow

Outputs = dict[tuple[Stage, str], Any]
"""By stage and table."""


def run_stages(
    vectors: Vectors,
    given: dict[str, pd.DataFrame],
    wanted: Iterable[str],
    settings: Analysis,
    n_threads: int,
) -> dict[str, pd.DataFrame]:
    """The wanted tables, of those that are given and those that stages make of the vectors."""
    wanted = list(wanted)
    stages = stages_for(wanted, settings)
    outputs = _run_on_units(vectors, stages, settings, n_threads)

    def gather(tables: Iterable[str]) -> dict[str, pd.DataFrame]:
        found = {table: given[table] for table in tables if table in given}
        for table in tables:
            name = argument_name(table)
            if parts := [outputs[stage, name] for stage in writers(table, settings)]:
                found[name] = concatenate(parts).to_pandas()
        return found

    for stage in stages:
        if stage.scope == Scope.DATASET:
            made = bind(stage, settings)(**gather(stage.reads))
            outputs |= {(stage, name): to_arrow(made[name]) for name in stage.writes}
    return gather(wanted)


def _run_on_units(
    vectors: Vectors, stages: list[Stage], settings: Analysis, n_threads: int
) -> Outputs:
    """Each window goes through all its stages at once, so that only its own matrix is held."""
    functions = {stage: bind(stage, settings) for stage in stages if stage.scope != Scope.DATASET}

    def run(unit: Window | Term) -> tuple[tuple[str, ...], Outputs]:
        made: Outputs = {}
        for stage, function in functions.items():
            if stage.scope == (Scope.WINDOW if isinstance(unit, Window) else Scope.TERM):
                rows = {
                    argument_name(table): made[writer, argument_name(table)]
                    for table in stage.reads
                    for writer in writers(table, settings)
                }
                tables = function(unit, **rows)
                made |= {(stage, name): tables[name] for name in stage.writes}
        return key_of(unit), {output: rows for output, rows in made.items() if output[1] != MATRIX}

    def units() -> Iterable[Window | Term]:
        yield from vectors.terms  # First, as they take longest.
        yield from vectors.usable_windows()

    n_units = sum(1 + len(term.windows) for term in vectors.terms)
    parts: Outputs = defaultdict(dict)
    done = in_threads(run, units(), n_threads)
    hidden = False if "ipykernel" in sys.modules else None  # None: unless there is a terminal.
    for key, made in tqdm(done, "Analysing", n_units, leave=False, delay=3, disable=hidden):
        for output, rows in made.items():
            parts[output][key] = rows
    return {output: to_arrow(stack(rows, output[0].scope)) for output, rows in parts.items()}
