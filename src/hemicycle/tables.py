"""Result tables on disk: Parquet for programs, and CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from hemicycle.storage import replacing

# What a spreadsheet would run as a formula. A plain negative number is not one.
_FORMULA = r"^(?!-[\d.]+$)(?=\s*[=+\-@]|[\t\r])"


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Write Parquet or CSV, as the name ends. The bytes depend on the content alone."""
    with replacing(path) as draft:
        if path.suffix == ".csv":
            draft.write_text(to_csv(table), encoding="utf-8", newline="")
        else:
            pq.write_table(to_arrow(table), draft, compression="zstd", write_statistics=False)


def read_by_column(path: Path, columns: Sequence[str] | None = None) -> pd.DataFrame:
    """For the ballots, which Arrow holds in twice the bytes that pandas does."""
    parts = []
    for column in columns or pq.read_schema(path).names:
        parts.append(pd.read_parquet(path, columns=[column]))
        pa.default_memory_pool().release_unused()
    return pd.concat(parts, axis=1)


def to_arrow(table: pd.DataFrame) -> pa.Table:
    return pa.Table.from_pandas(table, preserve_index=False, nthreads=1)


def concatenate(tables: Sequence[pa.Table]) -> pd.DataFrame:
    """Tables of the same columns, one below the other."""
    # An empty table may not know its columns' types.
    filled = [table for table in tables if len(table)] or tables[:1]
    return pa.concat_tables(filled, promote_options="permissive").to_pandas()


def plain(table: pd.DataFrame) -> pd.DataFrame:
    """With the types that a Parquet file without pandas' notes gives, and no categories."""
    categorical = table.select_dtypes("category").columns
    arrow = to_arrow(table.astype(dict.fromkeys(categorical, "str")))
    return arrow.replace_schema_metadata().to_pandas()


def to_csv(table: pd.DataFrame) -> str:
    """Text that could be taken for a formula gets a leading apostrophe. Lists are left out."""
    columns = {}
    for name, column in table.items():
        first = next(iter(column.dropna().head(1)), None)
        if isinstance(first, str):
            numbers, texts = pd.factorize(column)  # Most recur in every window.
            safe = texts.astype(object).str.replace(_FORMULA, "'", regex=True)
            columns[name] = pd.Series(np.append(safe, [None])[numbers], column.index, object)
        elif column.dtype.kind == "f":
            columns[name] = column.map("{:.6g}".format, na_action="ignore")
        elif not pd.api.types.is_list_like(first):
            columns[name] = column
    header = [re.sub(_FORMULA, "'", str(name)) for name in columns]
    return pd.DataFrame(columns).to_csv(header=header, index=False, lineterminator="\n")
