"""A stage as a job of the workflow: from Parquet files to Parquet files."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
from tqdm import tqdm

from hemicycle.analysis.running import KEYS, bind, in_threads, key_of, stack, unstack
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stage import MATRIX, Scope, Stage
from hemicycle.analysis.vectors import Term, Window
from hemicycle.pipeline.claims import end_if_the_run_is_over
from hemicycle.pipeline.fingerprints import remembering_last
from hemicycle.pipeline.listing import LISTING, read_listing
from hemicycle.pipeline.matrices import read_matrices, read_term, write_matrices
from hemicycle.tables import concatenate, read_arrow, write_table

Files = Mapping[str, Sequence[str]]
"""For each table, its files."""

# Jobs share a process, and a library that two threads import at once may come out half made.
_IMPORTING = threading.Lock()
# And in a refresh they all work on the last term.
_read_term = remembering_last(read_term)


def run_stage(
    stage: Stage,
    settings: Analysis,
    files: Files,
    vectors: Path,
    folder: Path,
    n_threads: int,
) -> None:
    """Write the stage's tables to `folder`, which for windows or terms is named as their batch."""
    with _IMPORTING:
        function = bind(stage, settings)
    if stage.scope == Scope.DATASET:
        tables = function(**{name: gather(paths, vectors) for name, paths in files.items()})
    else:
        listed = read_listing(vectors / LISTING)[stage.scope][folder.name]
        calls = _with_their_rows(_read_units(listed, vectors), files, stage.scope)
        done = in_threads(
            lambda call: (key_of(call[0]), function(call[0], **call[1])), calls, n_threads
        )
        shown = tqdm(done, stage.name.replace("_", " "), len(listed), False, delay=5, disable=None)
        if MATRIX in stage.writes:
            write_matrices(((key, made[MATRIX]) for (key,), made in shown), _file(folder, MATRIX))
            return
        found = dict(iter(shown))
        tables = {
            name: stack({key: made[name] for key, made in found.items()}, stage.scope)
            for name in stage.writes
        }
    end_if_the_run_is_over()
    for name in stage.writes:
        write_table(tables[name], _file(folder, name))


def gather(paths: Sequence[str], vectors: Path) -> pd.DataFrame:
    """A table from the files of each stage that writes it, with rows in the order of `windows`."""
    by_stage = [list(files) for _, files in groupby(map(Path, paths), lambda file: file.parents[1])]
    parts = [_in_order([read_arrow(file) for file in files], vectors) for files in by_stage]
    return concatenate(parts).to_pandas()


def _in_order(batches: list[pa.Table], vectors: Path) -> pa.Table:
    if len(batches) == 1:
        return batches[0]
    table = concatenate(batches)
    keys = KEYS[Scope.WINDOW if table.column_names[0] == "window_id" else Scope.TERM]
    order = read_arrow(vectors / "windows.parquet").select(keys).to_pandas().drop_duplicates()
    found = pd.MultiIndex.from_frame(table.select(keys).to_pandas())
    places = pd.MultiIndex.from_frame(order).get_indexer(found)
    return table if (places[1:] >= places[:-1]).all() else table.take(places.argsort(kind="stable"))


def _read_units(listed: list[dict[str, Any]], vectors: Path) -> Iterator[Window | Term]:
    for number, units in groupby(listed, lambda unit: unit["term"]):
        term = _read_term(vectors / "vectors.parquet", number)
        yield from (term.window(unit["window_id"]) if unit["window_id"] else term for unit in units)


def _with_their_rows(
    units: Iterator[Window | Term], files: Files, scope: Scope
) -> Iterator[tuple[Window | Term, dict[str, Any]]]:
    rows_of: dict[str, Callable[[tuple[str, ...]], Any]] = {}
    for name, (path,) in files.items():
        if name == MATRIX:
            matrices = read_matrices(Path(path))
            rows_of[name] = lambda _, matrices=matrices: next(matrices)  # type: ignore[misc]
        else:
            rows_of[name] = unstack(pd.read_parquet(path), scope)
    for unit in units:
        end_if_the_run_is_over()
        yield unit, {name: rows(key_of(unit)) for name, rows in rows_of.items()}


def _file(folder: Path, table: str) -> Path:
    return folder / f"{table}.parquet"
