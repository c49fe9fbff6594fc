"""Ballots as readers hand them over: small tables of what occurs, and integers pointing there."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from hemicycle.ballots import VOTES

TOTALS = tuple(f"{vote}_total" for vote in VOTES)
ROLLCALL_ROLES = ("rollcall", "date", "chamber", "term", "title", *TOTALS)
VOTER_ROLES = ("member", "name", "party")

MAX_BALLOTS = 100_000_000
BATCH = 1_000_000


class Part(NamedTuple):
    """Ballots from one file. Each array has an entry per ballot."""

    place: str
    rows: np.ndarray | range
    rollcall: np.ndarray
    voter: np.ndarray
    code: np.ndarray


@dataclass
class RawRecords:
    """Unchecked ballots. All cells are text, and "" is unknown.

    A roll call has a row for each way in which it is described, and a member has one for each
    name and party. A reader leaves ballots out by putting a reason in the column `excluded`.
    """

    parts: list[Part]
    rollcalls: pd.DataFrame
    voters: pd.DataFrame
    codes: list[str]
    tallied: dict[str, list[str]] = field(default_factory=dict)
    """The codes that the publisher's total for a vote counts, if not all that mean this vote."""
    trusted_ids: bool = False
    """Whether an id is one person even under quite different names."""
    filtered: set[str] = field(default_factory=set)
    """The columns whose `keep` and `drop` the reader has applied."""
    layout: str = "long"
    columns: dict[str, list[str]] = field(default_factory=dict)
    """The names of the columns that were read, by role."""
    by_position: set[str] = field(default_factory=set)
    """`member` or `rollcall`, if a side table without ids may follow a wide table's order."""
    attributes: set[str] = field(default_factory=set)
    """The further columns of `voters` and `rollcalls` that the records keep."""
    undated: bool = False
    """Whether the source is known to have no dates, so that the order of `rollcalls` is time's."""
    link_by_name: bool = False
    """Whether a person may get a new id, as in each term, so that names must link the ids."""

    def batches(self) -> Iterator[list[np.ndarray]]:
        """Roll call, voter and code of all ballots, about `BATCH` at a time."""
        waiting, size = [], 0
        for number, part in enumerate(self.parts, 1):
            waiting.append((part.rollcall, part.voter, part.code))
            size += len(part.code)
            if size >= BATCH or number == len(self.parts):
                columns = zip(*waiting, strict=True)
                yield [np.concatenate(column, dtype=np.intp) for column in columns]
                waiting, size = [], 0

    def locate(self, limit: int = 1, **wanted: Any) -> str:
        """Where the first ballots with the wanted `rollcall`, `voter` and `code` numbers are."""
        places: list[str] = []
        for part in self.parts:
            hits = [np.isin(getattr(part, name), numbers) for name, numbers in wanted.items()]
            found = np.flatnonzero(np.logical_and.reduce(hits))[:limit]
            if rows := [str(part.rows[at]) for at in found]:
                places.append(f"{part.place}, row{'s' * (len(rows) > 1)} {', '.join(rows)}")
                limit -= len(rows)
            if not limit:
                break
        return "; ".join(places)


def where(kept: np.ndarray, *columns: np.ndarray) -> tuple[np.ndarray, ...]:
    """The columns' entries for which `kept` is true, without a copy if that is all of them."""
    return columns if kept.all() else tuple(column[kept] for column in columns)


def exclude(table: pd.DataFrame, which: Any, reason: str) -> None:
    """Mark roll calls or voters to be left out. The first reason given is the one counted."""
    table["excluded"] = table["excluded"].mask((table["excluded"] == "") & which, reason)
