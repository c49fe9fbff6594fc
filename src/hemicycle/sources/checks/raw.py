"""Ballots as readers hand them over: small tables of what occurs, and integers pointing there."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from hemicycle.ballots import VOTES
from hemicycle.errors import HemicycleError

TOTALS = tuple(f"{vote}_total" for vote in VOTES)
ROLLCALL_ROLES = ("rollcall", "date", "chamber", "term", "title", *TOTALS)
VOTER_ROLES = ("member", "name", "party")

MAX_BALLOTS = 100_000_000
MAX_ROLLCALLS = 1_000_000
MAX_VOTERS = 200_000
MAX_CODES = 5_000
BATCH = 1_000_000


class Part(NamedTuple):
    """Ballots from one file. Each array has an entry per ballot."""

    place: str
    rows: np.ndarray | range
    rollcall: np.ndarray
    voter: np.ndarray
    code: np.ndarray


@dataclass
class Raw:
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


class Pool(dict):
    """Numbers distinct values in the order in which they are looked up."""

    def __init__(self, what: str, limit: int) -> None:
        self.what, self.limit = what, limit

    def __missing__(self, value: Hashable) -> int:
        if len(self) == self.limit:
            raise HemicycleError(
                f"There are over {self.limit:,} different {self.what}, which is the limit. "
                "Check that `columns` names the right columns, or split the dataset."
            )
        self[value] = number = len(self)
        return number

    def number(self, values: Iterable[Hashable]) -> np.ndarray:
        """The numbers of these values, in the smallest type that holds them."""
        numbers = np.fromiter(map(self.__getitem__, values), dtype=np.uint32)
        return numbers.astype(np.min_scalar_type(len(self)))


class Collector:
    """Gathers parts. Roll calls and voters are tuples in the order of their roles."""

    def __init__(self) -> None:
        self.rollcalls = Pool("roll calls", MAX_ROLLCALLS)
        self.voters = Pool("members", MAX_VOTERS)
        self.codes = Pool("vote codes", MAX_CODES)
        self._parts: list[Part] = []
        self._size = 0

    def add(self, part: Part) -> None:
        """Keep a part."""
        self._size += len(part.code)
        if self._size > MAX_BALLOTS:
            raise HemicycleError(
                f"{part.place} takes the dataset past {MAX_BALLOTS:,} ballots, which is the "
                "limit. Split the files into several datasets."
            )
        rows = part.rows
        if isinstance(rows, np.ndarray) and len(rows):
            consecutive = (np.diff(rows) == 1).all()
            rows = range(rows[0], rows[-1] + 1) if consecutive else rows.astype(np.uint32)
        self._parts.append(part._replace(rows=rows))

    def finish(self) -> Raw:
        """Everything gathered."""
        rollcalls = pd.DataFrame(list(self.rollcalls), columns=ROLLCALL_ROLES, dtype="str")
        voters = pd.DataFrame(list(self.voters), columns=VOTER_ROLES, dtype="str")
        return Raw(
            self._parts, rollcalls.assign(excluded=""), voters.assign(excluded=""), list(self.codes)
        )


def exclude(table: pd.DataFrame, which: Any, reason: str) -> None:
    """Mark roll calls or voters to be left out. The first reason given is the one counted."""
    table["excluded"] = table["excluded"].mask((table["excluded"] == "") & which, reason)
