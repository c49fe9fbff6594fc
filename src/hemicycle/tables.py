"""Result tables on disk: Parquet for programs, and CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from pyarrow import csv

from hemicycle.storage import replacing

# What a spreadsheet would run as a formula. A plain negative number is not one.
_FORMULA = re.compile(r"(?!-[\d.]+$)(?=\s*[=+\-@]|[\t\r])")
_ROWS_WITH_LISTS = 2048


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Write Parquet or CSV, as the name ends. The bytes depend on the content alone."""
    with replacing(path) as draft:
        if path.suffix == ".csv":
            csv.write_csv(_for_spreadsheets(table), draft)
        else:
            _write_parquet(to_arrow(table), draft)


def _write_parquet(table: pa.Table, path: Path) -> None:
    """In groups that are small enough to be read one by one, and can be picked by date."""
    has_lists = any(pa.types.is_nested(field.type) for field in table.schema)
    pq.write_table(
        table,
        path,
        row_group_size=_ROWS_WITH_LISTS if has_lists else None,
        compression="zstd",
        write_statistics=["date"],
    )


def read_arrow(path: Path) -> pa.Table:
    """For many small files, on each of which `read_table` would spend twice as long."""
    with pq.ParquetFile(path, pre_buffer=False) as file:
        return file.read(use_threads=False)


def read_by_column(path: Path, columns: Sequence[str] | None = None) -> pd.DataFrame:
    """For the ballots, which Arrow holds in twice the bytes that pandas does."""
    parts = []
    for column in columns or pq.read_schema(path).names:
        parts.append(pd.read_parquet(path, columns=[column]))
        pa.default_memory_pool().release_unused()
    return pd.concat(parts, axis=1)


def to_arrow(table: pd.DataFrame) -> pa.Table:
    return pa.Table.from_pandas(table, preserve_index=False, nthreads=1)


def concatenate(tables: Sequence[pa.Table]) -> pa.Table:
    """Tables of the same columns, one below the other."""
    # An empty table may not know its columns' types.
    filled = [table for table in tables if len(table)] or tables[:1]
    return pa.concat_tables(filled, promote_options="permissive")


def plain(table: pd.DataFrame) -> pd.DataFrame:
    """With the types that a Parquet file without pandas' notes gives, and no categories."""
    categorical = table.select_dtypes("category").columns
    arrow = to_arrow(table.astype(dict.fromkeys(categorical, "str")))
    return arrow.replace_schema_metadata().to_pandas()


def to_csv(table: pd.DataFrame) -> str:
    """Text that could be taken for a formula gets a leading apostrophe. Lists are left out."""
    csv.write_csv(_for_spreadsheets(table), stream := BytesIO())
    return stream.getvalue().decode()


def _for_spreadsheets(table: pd.DataFrame) -> pa.Table:
    shown = {name: column for name, column in table.items() if not _holds_lists(column)}
    return pa.table({_as_text(str(name)): _as_cells(column) for name, column in shown.items()})


def _holds_lists(column: pd.Series) -> bool:
    return column.dtype == object and any(map(pd.api.types.is_list_like, column.dropna().head(1)))


def _as_cells(column: pd.Series) -> pa.Array:
    """Whole numbers, fractions of six digits, or text. Most recur, so each is prepared once."""
    if column.dtype.kind in "iu":
        return pa.array(column)
    numbers, values = pd.factorize(column)
    if column.dtype.kind == "f":
        cells = pa.array([float(f"{value:z.6g}") for value in values.tolist()], pa.float64())
    else:
        cells = pa.array(map(_as_text, values.astype("str").tolist()), pa.string())
    return pa.DictionaryArray.from_arrays(numbers.astype("int32"), cells, mask=numbers < 0)


def _as_text(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text
