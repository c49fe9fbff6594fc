"""Gather ballots as they are read, numbering their roll calls, members and codes."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import MAX_BALLOTS, ROLLCALL_ROLES, VOTER_ROLES, Part, RawRecords

MAX_ROLLCALLS = 1_000_000
MAX_VOTERS = 200_000
MAX_CODES = 5_000


class Numbering(dict):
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
    """Gathers parts. Roll calls and voters are tuples in the order of `fields`."""

    def __init__(self) -> None:
        self.rollcalls = Numbering("roll calls", MAX_ROLLCALLS)
        self.voters = Numbering("members", MAX_VOTERS)
        self.codes = Numbering("vote codes", MAX_CODES)
        self.fields = {"rollcall": list(ROLLCALL_ROLES), "member": list(VOTER_ROLES)}
        self._parts: list[Part] = []
        self._size = 0

    def add_attributes(self, key: str, names: Iterable[str]) -> None:
        """Make room for attributes of each `member` or `rollcall`. Earlier tuples may lack them."""
        self.fields[key] += [name for name in names if name not in self.fields[key]]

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

    def finish(self) -> RawRecords:
        """Everything gathered."""
        rollcalls = _as_frame(self.rollcalls, self.fields["rollcall"])
        voters = _as_frame(self.voters, self.fields["member"])
        attributes = {*rollcalls, *voters} - {*ROLLCALL_ROLES, *VOTER_ROLES, "excluded"}
        return RawRecords(self._parts, rollcalls, voters, list(self.codes), attributes=attributes)


def _as_frame(numbering: Numbering, fields: list[str]) -> pd.DataFrame:
    rows = [row + ("",) * (len(fields) - len(row)) for row in numbering]
    return pd.DataFrame(rows, columns=fields, dtype="str").assign(excluded="")
