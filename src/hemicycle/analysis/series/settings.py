"""The settings of the series over time."""

from typing import Literal

from pydantic import Field

from hemicycle.section import Section


class SmoothingSettings(Section):
    """The smoothed series. It never crosses a term, unless the windows are whole terms."""

    method: Literal["moving_average", "trailing", "lowess"] = "moving_average"
    """A centred mean, a mean of the past alone, or a local regression."""
    width: int = Field(default=5, ge=1)
    """How many windows with a value go into each smoothed value."""


class SeriesStageSettings(Section):
    """The keys that these stages add to a config."""

    smoothing: SmoothingSettings = SmoothingSettings()
