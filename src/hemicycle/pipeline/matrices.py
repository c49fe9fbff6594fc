"""A batch's vote vectors and dissimilarities as Parquet.

Vectors have a row for each window, and dissimilarities one for each window and member. Only one
window is ever in memory, and a file's bytes depend on its own windows alone.
"""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from hemicycle.analysis.vectors import Window
from hemicycle.storage import replacing

_TEXTS = ("members", "parties", "rollcalls")
# Arrow needs several times a row group's size to encode or decode it.
_ROWS_AT_ONCE = 256


def read_votes(path: Path, first: date, last: date) -> pd.DataFrame:
    """The ballots of these days, without loading the rest."""
    days = [("date", ">=", first), ("date", "<=", last)]
    columns = ["rollcall", "member", "party", "vote"]
    votes = pq.read_table(path, columns=columns, filters=days, use_threads=False)
    return votes.to_pandas(use_threads=False)


def write_windows(windows: Iterable[Window], path: Path) -> None:
    """No windows leave no file."""
    rows = (
        {"window_id": [window.window_id]}
        | {name: pa.array([getattr(window, name)], pa.list_(pa.string())) for name in _TEXTS}
        | {"ballots": pa.ListArray.from_arrays([0, len(window.members)], _as_lists(window.ballots))}
        for window in windows
    )
    _write_groups(rows, path)


def read_windows(path: Path) -> Iterator[Window]:
    for row in _read_groups(path):
        members, parties, rollcalls = (np.array(row[name][0].as_py(), object) for name in _TEXTS)
        ballots = _as_matrix(row["ballots"][0].values).copy()
        yield Window(row["window_id"][0].as_py(), members, parties, rollcalls, ballots)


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
