"""The settings of one table."""

# ruff: noqa: RUF012 (pydantic copies mutable defaults)

import codecs
from pathlib import Path
from typing import Annotated, Literal, cast

from pydantic import Field, field_validator

from hemicycle.section import Section
from hemicycle.sources.fields import Attributes, Text, Texts

Character = Annotated[str, Field(pattern=r"^[\t -~]$")]
Role = Literal[
    "date", "rollcall", "member", "vote", "name", "party", "term", "chamber", "title",
    "yes_total", "no_total", "abstain_total", "absent_total", "start", "end",
]  # fmt: skip


class TableSpec(Section):
    """Where a table is and how its cells are written."""

    path: Path | None = None
    """A file, folder or archive. A side table without one is looked for beside the ballots."""
    files: Texts = []
    """Names to read within the folder or archive. `*` stands for any text."""
    columns: dict[Role, Texts] = {}
    """The column for each role, by name or by position from 1, where its name is not a usual one.
    A list joins several columns (a date as year, month, day), and an empty list switches a role
    off. `start` and `end` date the parties in a table of members."""
    attributes: Attributes | None = None
    """Further columns to keep about members or roll calls: a list, or the column for each name.
    By default, those with usual names such as `state` or `topic`, and all of a side table's."""
    sheet: Text | None = None
    """The sheet of a workbook, or the object in an R file. `*` stands for any text."""
    rows: Text | None = None
    """The keys that lead to the rows in JSON, such as `events.votes`. By default it is found."""
    header_row: Annotated[int, Field(ge=0, le=100)] | None = None
    """The row that names the columns, counting from 1, or 0 for none. By default it is found."""
    separator: Character | None = None
    """The character between cells. By default a comma, semicolon, tab or bar is found."""
    escape: Character | None = None
    """The character put before a quote inside a quoted cell, if quotes are not doubled."""
    quoted: bool = True
    """Whether quotes enclose cells. If not, they are text like any other."""
    encoding: str = "utf-8"
    """The encoding of text that has no byte-order mark, such as cp1252."""

    def named(self, role: str) -> list[str] | None:
        """The columns set for a role, which may be none, or None if it is left to usual names."""
        return self.columns.get(cast(Role, role))

    @field_validator("encoding")
    @classmethod
    def _check_encoding(cls, name: str) -> str:
        try:
            "".encode(name)
        except LookupError:
            raise ValueError(f"{name!r} is not an encoding; try cp1252") from None
        return codecs.lookup(name).name
