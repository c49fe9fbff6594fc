"""The settings of the analysis. The defaults are this project's choices, not the paper's."""

from pydantic import Field

from hemicycle.analysis.series.settings import SeriesStageSettings
from hemicycle.analysis.term.settings import TermStageSettings
from hemicycle.analysis.window.settings import WindowStageSettings
from hemicycle.analysis.window_settings import WindowSettings
from hemicycle.section import Section


class SharedSettings(Section):
    """What decides the vote vectors, and how every stage takes them."""

    seed: int = Field(default=0, ge=0)
    """Every random draw derives from it, the window or term, and the draw's purpose."""
    window: WindowSettings = WindowSettings()
    absence_is_position: bool = False
    """Whether not voting is a way to oppose, as in the Russian Duma."""


class Analysis(TermStageSettings, SeriesStageSettings, WindowStageSettings, SharedSettings):
    """Everything that decides the results, given the ballots."""
