"""How time is cut into windows."""

from typing import Self

from pydantic import Field, model_validator

from hemicycle.analysis.spans import Span, parse_span
from hemicycle.section import Section, Share

AUTO = "auto"


class WindowSettings(Section):
    """How time is cut into windows, and what enters each."""

    length: str = AUTO
    """A number of days, weeks, months, years or rollcalls, or `term`. `auto` is a month, or longer
    in a chamber that votes seldom."""
    step: str | None = None
    """From one window's start to the next. The default is the length; less makes windows slide."""
    min_rollcalls: int = Field(default=10, ge=1)
    """A window with fewer roll calls is listed but has no value."""
    min_in_office: Share = 0.5
    """A member must be in office for this share of the window's roll calls."""
    min_voting: Share = 0.2
    """A member must vote yes, no or abstain in this share of the window's roll calls, or half as
    often as the median member."""
    min_minority: float = Field(default=0, ge=0, le=0.5)
    """Drop roll calls whose losing side has a smaller share of the yes and no votes (say 0.025)."""

    @property
    def spans(self) -> tuple[Span, Span]:
        """The length and the step. Until a chamber has settled `auto`, it counts as a month."""
        length = "1 month" if self.length == AUTO else self.length
        return parse_span(length), parse_span(self.step or length)

    @model_validator(mode="after")
    def _check_spans(self) -> Self:
        units = {span.unit for span in self.spans}
        if len(units) > 1 and units != {"days", "months"}:
            raise ValueError(
                f'a length of "{self.length}" cannot have a step of "{self.step}"; '
                "give both in time, or both in roll calls"
            )
        return self
