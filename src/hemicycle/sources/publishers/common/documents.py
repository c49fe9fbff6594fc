"""Gather ballots from publishers' JSON, which is decoded straight into the fields needed."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

import msgspec
import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import ROLLCALL_ROLES, VOTER_ROLES, Part, RawRecords
from hemicycle.sources.formats.files import File
from hemicycle.sources.layouts.collector import Collector
from hemicycle.sources.text import clean

T = TypeVar("T")

_MAX_BYTES = 1 << 30


def decode_json(file: File, decoder: "msgspec.json.Decoder[T]", what: str) -> T | None:
    """A file's content, or None if it is empty. `what` says what it should hold."""
    content = file.read(_MAX_BYTES).removeprefix(b"\xef\xbb\xbf")
    try:
        return decoder.decode(content) if content and not content.isspace() else None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise HemicycleError(
            f"{file.place} is not {what} in UTF-8 JSON ({error}). "
            "Get a fresh copy, or remove the file."
        ) from error


def text(value: object) -> str:
    """A value as a tidy cell, which is empty for null."""
    return "" if value is None else clean(str(value))


class FieldCollector(Collector):
    """Gathers ballots whose roll calls and voters are tuples of a publisher's own fields."""

    def __init__(self, rollcall_fields: Sequence[str], voter_fields: Sequence[str]) -> None:
        super().__init__()
        self.fields = {"rollcall": list(rollcall_fields), "member": list(voter_fields)}

    def cast(
        self,
        place: str,
        rollcall: np.ndarray | int,
        voter: np.ndarray,
        codes: Iterable[Hashable],
        rows: np.ndarray | None = None,
    ) -> None:
        """Keep ballots, given by their numbers in `rollcalls` and `voters`."""
        rollcalls = np.broadcast_to(np.asarray(rollcall, dtype=np.int32), len(voter))
        numbered = range(1, len(voter) + 1) if rows is None else rows
        self.add(Part(place, numbered, rollcalls, voter, self.codes.number(codes)))

    def finish(self) -> RawRecords:
        """Everything gathered and tidied. Roles that are not among the fields are empty."""
        raw = super().finish()
        return RawRecords(
            raw.parts,
            _tidied(raw.rollcalls, ROLLCALL_ROLES),
            _tidied(raw.voters, VOTER_ROLES),
            list(map(text, raw.codes)),
        )


def _tidied(table: pd.DataFrame, roles: Sequence[str]) -> pd.DataFrame:
    tidy = table.fillna("").map(clean).astype("str")
    return tidy.assign(**{role: "" for role in roles if role not in tidy})
