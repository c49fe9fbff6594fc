"""What publishers say of members and roll calls beyond the roles."""

from collections.abc import Iterable, Sequence

import pandas as pd

from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.formats.block import Block, columns_named, find_column
from hemicycle.sources.formats.cells import read_blocks
from hemicycle.sources.formats.files import File
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.quality import Quality


def set_attributes(raw: RawRecords, table: pd.DataFrame, **columns: pd.Series | str) -> None:
    """Add columns for the records to keep to `raw.voters` or `raw.rollcalls`.

    One that is unknown throughout is left out.
    """
    for name, values in columns.items():
        known = pd.Series(values, index=table.index, dtype="str").fillna("")
        if (known != "").any():
            table[name] = known
            raw.attributes.add(name)


def true_or_false(which: pd.Series, known: pd.Series) -> pd.Series:
    """The words of `is_main`, which is empty where it is not known."""
    return which.map({True: "true", False: "false"}).where(known, "")


def look_up(
    ids: pd.Series, files: Iterable[File], key: Sequence[str], names: Sequence[str], spec: TableSpec
) -> pd.DataFrame:
    """Some columns of a side table, for each of `ids`, which join the `key` columns with hyphens.

    What the table lacks is empty: older exports have fewer columns, and people delete some.
    """
    frames = [pd.DataFrame(columns=list(names), dtype="str")]
    for block in read_blocks(files, spec, Quality()):
        parts = (block.text(find_column(block, name)) for name in key)
        index = list(map("-".join, zip(*parts, strict=True)))
        frames.append(pd.DataFrame({n: optional_text(block, n) for n in names}, index, dtype="str"))
    return rows_for(ids, pd.concat(frames)).fillna("")


def rows_for(ids: pd.Series, table: pd.DataFrame) -> pd.DataFrame:
    """Each id's first row in a table that is indexed by id, or nulls if it has none."""
    return table[~table.index.duplicated()].reindex(ids).set_axis(ids.index)


def optional_text(block: Block, name: str) -> Sequence[str]:
    """A column's tidy cells, which are empty if there is no such column."""
    if not columns_named(block, name):
        return [""] * len(block.rows)
    return block.text(find_column(block, name)).tolist()
