"""Vote vectors and dissimilarities as Parquet, read and written one term or window at a time."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from hemicycle.analysis.vectors import Selection, Term
from hemicycle.storage import replacing
from hemicycle.tables import to_arrow

# Arrow needs several times a row group's size to encode or decode it.
_ROWS_AT_ONCE = 256


def write_terms(terms: Iterable[Term], path: Path) -> None:
    """A row for each term. Its two matrices are stored as their bytes, member by member."""
    rows = (
        {
            "chamber": [term.chamber],
            "term": [term.name],
            "members": _as_cell(term.members),
            "rollcalls": _as_cell(term.rollcalls),
            "ballots": pa.array([term.ballots.tobytes()], pa.large_binary()),
            "party_codes": pa.array([term.party_codes.astype("<i2").tobytes()], pa.large_binary()),
            "parties": pa.array([term.parties], pa.list_(pa.string())),
            "window_ids": [list(term.windows)],
            "window_rows": [[selection.rows for selection in term.windows.values()]],
            "window_columns": [[selection.columns for selection in term.windows.values()]],
            "window_seats": [[selection.n_seats for selection in term.windows.values()]],
        }
        for term in terms
    )
    _write_groups(rows, path)


def read_term(path: Path, number: int) -> Term:
    with pq.ParquetFile(path) as file:
        group = file.read_row_group(number)
    cell = {name: group[name][0] for name in group.column_names}
    members, rollcalls = (
        pa.Table.from_struct_array(cell[name].values).to_pandas()
        for name in ("members", "rollcalls")
    )
    ballots, party_codes = (
        np.frombuffer(cell[name].as_buffer(), dtype).reshape(len(members), -1).copy()
        for name, dtype in (("ballots", "i1"), ("party_codes", "<i2"))
    )
    parts = (cell[f"window_{name}"].as_py() for name in ("ids", "rows", "columns", "seats"))
    windows = {
        window_id: Selection(np.array(rows), np.array(columns), n_seats)
        for window_id, rows, columns, n_seats in zip(*parts, strict=True)
    }
    chamber, name, parties = (cell[name].as_py() for name in ("chamber", "term", "parties"))
    return Term(chamber, name, members, rollcalls, ballots, party_codes, parties, windows)


def write_matrices(matrices: Iterable[tuple[str, NDArray]], path: Path) -> None:
    groups = (
        {"window_id": [window_id] * len(rows), "dissimilarities": _as_lists(rows)}
        for window_id, matrix in matrices
        for rows in np.split(matrix, range(_ROWS_AT_ONCE, len(matrix), _ROWS_AT_ONCE))
    )
    _write_groups(groups, path)


def read_matrices(path: Path) -> Iterator[NDArray[np.float64]]:
    filled = 0
    for group in _read_groups(path):
        rows = _as_matrix(group["dissimilarities"].combine_chunks())
        if not filled:
            matrix = np.empty((rows.shape[1], rows.shape[1]))
        matrix[filled : filled + len(rows)] = rows
        filled = (filled + len(rows)) % len(matrix)
        if not filled:
            yield matrix


def _as_cell(table: pd.DataFrame) -> pa.ListArray:
    return pa.ListArray.from_arrays([0, len(table)], to_arrow(table).to_struct_array().chunk(0))


def _as_lists(matrix: NDArray) -> pa.ListArray:
    offsets = np.arange(len(matrix) + 1) * matrix.shape[1]
    return pa.ListArray.from_arrays(offsets.astype(np.int32), matrix.ravel())


def _as_matrix(lists: pa.ListArray) -> NDArray:
    return lists.flatten().to_numpy().reshape(len(lists), -1)


def _write_groups(groups: Iterable[dict[str, Any]], path: Path) -> None:
    with replacing(path) as draft, ExitStack() as stack:
        writer = None
        for group in map(pa.table, groups):
            if writer is None:
                writer = pq.ParquetWriter(
                    draft, group.schema, compression="zstd", write_statistics=False
                )
                stack.enter_context(writer)
            writer.write_table(group)


def _read_groups(path: Path) -> Iterator[pa.Table]:
    with pq.ParquetFile(path) as file:
        for group in range(file.num_row_groups):
            yield file.read_row_group(group)
