"""The workflow's steps from ballots to blocs, in memory."""

from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pandas as pd

from hemicycle import load_source
from hemicycle.analysis.batches import WindowLedger
from hemicycle.analysis.blocs.finding import find_blocs
from hemicycle.analysis.blocs.history import trace_history
from hemicycle.analysis.ensembles import run_daa
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.simulation import Scenario, simulate
from hemicycle.sources.checks.records import Records


class Outcome(NamedTuple):
    windows: list[Window]
    tables: dict[str, pd.DataFrame]
    """The public tables on blocs, with `window_blocs` and `complexity`."""


def analyse(records: Records, settings: Analysis) -> Outcome:
    ledger = WindowLedger(records.rollcalls, settings.window)
    windows = list(ledger.draw_all(records.votes))
    parts = defaultdict(list)
    for window in windows:
        matrix = window.dissimilarities(settings.dissimilarity)
        family = run_daa(matrix, settings, window.window_id)
        found = find_blocs(window, matrix, family, settings)
        stability = found.pop("stability")
        found["complexity"] = stability.assign(method="daa", complexity=family.complexity())
        for name, table in found.items():
            parts[name].append(table.assign(window_id=window.window_id))
    tables = {name: pd.concat(part, ignore_index=True) for name, part in parts.items()}
    history = trace_history(
        **tables,
        windows=ledger.table(),
        members=records.members,
        rollcalls=records.rollcalls,
        settings=settings.blocs,
        window=settings.window,
    )
    return Outcome(windows, tables | history)


def analyse_chamber(chamber: Scenario) -> tuple[dict[str, pd.DataFrame], pd.DataFrame]:
    """A simulated chamber's tables, from a file read as a user's would be, and its truth."""
    votes, truth = simulate(chamber)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "votes.parquet"
        votes.to_parquet(path)
        records = load_source(path)
    return analyse(records, Analysis(seed=chamber.seed)).tables, truth
