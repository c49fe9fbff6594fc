"""The settings that choose a publisher and a part of its data."""

# ruff: noqa: RUF012 (pydantic copies mutable defaults)

from typing import Any, Literal

from pydantic import field_validator

from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.publishers.common.periods import Periods


class PublisherSettings(LayoutSettings):
    """Whose data to read, and which of it."""

    source: str = "table"
    """`table` for your own files, or the name of a publisher's layout."""
    url: str | None = None
    """An address to fetch when there is no `path`. For a source that knows its publisher's
    addresses, the base of a mirror."""
    chamber: Literal["House", "Senate"] | None = None
    """For voteview: one chamber in place of both."""
    congresses: Periods = []
    """For voteview: a number, a list, or a range such as 107-110 or 119-. By default, all."""
    years: Periods = []
    """For camara, calendar years; for riksdag, those in which sessions opened; for psp and
    publicwhip, those of elections."""

    @field_validator("chamber", mode="before")
    @classmethod
    def _capitalise(cls, value: Any) -> Any:
        return value.capitalize() if isinstance(value, str) else value

    def over(self, **declared: Any) -> LayoutSettings:
        """The general reader's settings: what a source declares, under what the user has set."""
        for name, field in LayoutSettings.model_fields.items():
            value = getattr(self, name)
            if value != field.default:
                merges = isinstance(value, dict) and name != "terms"
                declared[name] = declared.get(name, {}) | value if merges else value
        return LayoutSettings(**declared)
