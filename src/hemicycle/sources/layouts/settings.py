"""The settings of the general reader."""

# ruff: noqa: RUF012 (pydantic copies mutable defaults)

from typing import Literal, Self

from pydantic import model_validator

from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.fields import Texts
from hemicycle.sources.formats.settings import TableSpec

Layout = Literal["long", "members_in_columns", "members_in_rows"]


class LayoutSettings(CheckSettings, TableSpec):
    """How a table of ballots is laid out, and which tables go with it."""

    layout: Layout | None = None
    """A row per ballot (long), per roll call (members_in_columns) or per member
    (members_in_rows). By default the columns' names decide."""
    ignore: Texts = []
    """Columns of a wide table that hold no ballots. `*` stands for any text."""
    members: TableSpec | None = None
    """A side table with members' names and parties."""
    rollcalls: TableSpec | None = None
    """A side table with roll calls' dates, titles, terms, chambers and totals."""

    @model_validator(mode="after")
    def _check_side_tables(self) -> Self:
        for side in filter(None, (self.members, self.rollcalls)):
            if not (side.path or side.files or side.sheet):
                raise ValueError("a side table needs `path`, `files` or `sheet`")
        return self
