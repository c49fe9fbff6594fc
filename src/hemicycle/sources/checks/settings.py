"""The settings that choose and correct ballots, whatever their source."""

# ruff: noqa: RUF012 (pydantic copies mutable defaults)

from datetime import date
from typing import Annotated, Self

from pydantic import Field, model_validator

from hemicycle.section import Section
from hemicycle.sources.fields import Meaning, Text, Texts


class CheckSettings(Section):
    """Which ballots to keep, and what their codes, members and parties mean."""

    start: date | None = None
    """The first day to read."""
    end: date | None = None
    """The last day to read."""

    date_format: str | None = None
    """How dates are written, such as "%d/%m/%Y", or `excel` for a spreadsheet's day numbers."""

    codes: dict[Text, Meaning] = {}
    """What each vote code means, beyond the usual words. Numbers always need this."""
    terms: dict[Text, date] = {}
    """The first day of each term, by name. It replaces any terms that the source has."""
    parties: dict[Text, Text] = {}
    """New names for parties, for example to unite several spellings."""
    no_party: Texts | None = None
    """Labels that are not parties. It replaces the usual ones, such as Independent."""
    same_member: dict[Text, Text] = {}
    """Ids that belong to the same person as another id."""
    keep: dict[Text, Texts] = {}
    """Read only rows with one of these values, by column. `*` stands for any text."""
    drop: dict[Text, Texts] = {}
    """Leave out rows with one of these values, by column. `*` stands for any text."""
    min_ballots: Annotated[int, Field(ge=1)] | None = None
    """Leave out roll calls that list fewer members, such as those of committees.
    By default committees' votes are left out where the floor's list the whole chamber."""
    infer_absences: bool | None = None
    """Count members as absent where they have no ballot between their first and last.
    By default this is done where such gaps outnumber the absences that the source lists."""
    drop_undated: bool = False
    """Leave out roll calls whose date is missing or cannot be read, rather than stop."""
    drop_conflicts: bool = False
    """Leave out ballots that contradict each other, rather than stop."""

    @model_validator(mode="after")
    def _check_span(self) -> Self:
        if self.start and self.end and self.start > self.end:
            raise ValueError(f"`start` ({self.start}) is after `end` ({self.end})")
        return self
