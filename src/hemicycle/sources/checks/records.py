"""A dataset once it has been read: the same four tables for every source."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from hemicycle.ballots import VOTES

ROLLCALL_COLUMNS = ["rollcall", "date", "chamber", "term", "title"]

_ROW_GROUP = 1_000_000


@dataclass(frozen=True)
class Records:
    """Checked ballots, with their roll calls, members and an account of what was done to them.

    Attributes
    ----------
    votes : DataFrame
        `date, rollcall, member, party, vote`: a row per ballot, sorted by the first three. No row
        means not in office. `party` is null where it is unknown or the member has none.
    rollcalls : DataFrame
        `rollcall, date, chamber, term, title` and the counts `yes, no, abstain, absent`, sorted
        by date and then id, 2 before 10. In undated data every `date` is null, and the order is
        the file's. Any further columns are attributes: text, and null where unknown.
    members : DataFrame
        `member, name`, and any attributes.
    quality : DataFrame
        `check, count, detail, important`: every exclusion, repair, inference and reconciliation.
        The important ones could change a conclusion.
    files : tuple of Path
        The files that were read.
    """

    votes: pd.DataFrame
    rollcalls: pd.DataFrame
    members: pd.DataFrame
    quality: pd.DataFrame
    files: tuple[Path, ...] = ()

    @property
    def dated(self) -> bool:
        """Whether the roll calls have dates. Either all do or none does."""
        return bool(self.rollcalls["date"].notna().any())

    @property
    def member_attributes(self) -> list[str]:
        """The names of the further columns of `members`."""
        return [name for name in self.members if name not in ("member", "name")]

    @property
    def rollcall_attributes(self) -> list[str]:
        """The names of the further columns of `rollcalls`."""
        return [name for name in self.rollcalls if name not in (*ROLLCALL_COLUMNS, *VOTES)]

    def write(self, folder: Path) -> None:
        """Write each table as `<name>.parquet`. The same content gives the same bytes."""
        folder.mkdir(parents=True, exist_ok=True)
        _write_votes(_as_arrow(self.votes), folder / "votes.parquet")
        for name in ("rollcalls", "members", "quality"):
            pq.write_table(_as_arrow(getattr(self, name)), folder / f"{name}.parquet")


def _as_arrow(table: pd.DataFrame) -> pa.Table:
    arrow = pa.Table.from_pandas(table, preserve_index=False, nthreads=1)
    return arrow.replace_schema_metadata().combine_chunks()


def _write_votes(votes: pa.Table, path: Path) -> None:
    """In groups that can be picked by date. Statistics of the texts would take half the time."""
    at = votes.schema.get_field_index("rollcall")
    with pq.ParquetWriter(path, votes.schema, write_statistics=["date"]) as writer:
        for group in votes.to_batches(_ROW_GROUP):
            writer.write_batch(group.set_column(at, "rollcall", _trimmed(group[at])))


def _trimmed(ids: pa.DictionaryArray) -> pa.DictionaryArray:
    """With only the stretch of its dictionary that is used, as each group stores its own copy."""
    numbers = ids.indices.to_numpy()
    first, last = numbers.min(), numbers.max()
    return pa.DictionaryArray.from_arrays(numbers - first, ids.dictionary[first : last + 1])


def as_dates(texts: pd.Series, repeats: np.ndarray | int = 1) -> pd.arrays.ArrowExtensionArray:
    """ISO dates as a column of four-byte dates, in which "" is null."""
    days = np.array(texts.tolist(), "datetime64[D]")
    numbers = np.repeat(days.astype(np.int32), repeats)
    unknown = np.repeat(np.isnat(days), repeats) if np.isnat(days).any() else None
    return pd.arrays.ArrowExtensionArray(pa.array(numbers, mask=unknown).view(pa.date32()))
