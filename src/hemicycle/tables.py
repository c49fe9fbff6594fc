"""Result tables on disk: Parquet for programs, and CSV that is safe to open in a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from hemicycle.storage import replacing

# What a spreadsheet would run as a formula. A plain negative number is not one.
_FORMULA = re.compile(r"(?!-[\d.]+$)(?=\s*[=+\-@]|[\t\r])")
_NEEDS_QUOTES = re.compile(r'[",\r\n]')
_ROWS_AT_ONCE = 10_000
_ROWS_WITH_LISTS = 2048


def write_table(table: pd.DataFrame, path: Path) -> None:
    """Write Parquet or CSV, as the name ends. The bytes depend on the content alone."""
    with replacing(path) as draft:
        if path.suffix == ".csv":
            with draft.open("wb") as file:
                file.writelines(_csv_pieces(table))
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
    return b"".join(_csv_pieces(table)).decode()


def _csv_pieces(table: pd.DataFrame) -> Iterator[bytes]:
    """Most values recur, so each is spelt only once. Pandas' writer takes five times as long."""
    names = [name for name, column in table.items() if not _holds_lists(column)]
    yield (",".join(_as_cell(str(name)) for name in names) + "\n").encode()
    missing = "" if names[1:] else '""'  # An empty line would be no row.
    columns = []
    for name in names:
        numbers, values = pd.factorize(table[name])
        end = "\n" if name == names[-1] else ","
        cells = pa.array([(cell or missing) + end for cell in [*_spell(values), ""]], pa.binary())
        columns.append((cells, numbers % len(cells)))
    for start in range(0, len(table), _ROWS_AT_ONCE):
        parts = [cells.take(numbers[start : start + _ROWS_AT_ONCE]) for cells, numbers in columns]
        lines = pc.binary_join_element_wise(*parts, b"")
        yield pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), b"")[0].as_py()


def _holds_lists(column: pd.Series) -> bool:
    return column.dtype == object and any(map(pd.api.types.is_list_like, column.dropna().head(1)))


def _spell(values: pd.Index) -> list[str]:
    if values.dtype.kind == "f":
        return [f"{value:z.6g}" for value in values.tolist()]
    return list(map(_as_cell, values.astype("str").tolist()))


def _as_cell(text: str) -> str:
    text = f"'{text}" if _FORMULA.match(text) else text
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
