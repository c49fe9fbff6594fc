"""The settings of the analysis. The defaults are this project's choices, not the paper's."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from hemicycle.analysis.series.settings import SeriesStageSettings
from hemicycle.analysis.term.settings import TermStageSettings
from hemicycle.analysis.window.settings import WindowStageSettings
from hemicycle.analysis.window_settings import WindowSettings
from hemicycle.section import Section


def _as_tuple(value: Any) -> Any:
    return (value,) if isinstance(value, str) else value


class SharedSettings(Section):
    """What decides the vote vectors, and how every stage takes them."""

    seed: int = Field(default=0, ge=0)
    """Every random draw derives from it, the window or term, and the draw's purpose."""
    window: WindowSettings = WindowSettings()
    absence_is_position: bool = False
    """Whether not voting is a way to oppose, as in the Russian Duma."""
    pool_terms: bool = False
    """Analyse all terms as one, where they are mere sessions with no election between them."""
    group_by: Annotated[tuple[str, ...], BeforeValidator(_as_tuple, str | list[str])] = ("party",)
    """A members' attribute in place of party, such as country; or within it: [party, country]."""
    split_by: str | None = None
    """A roll calls' attribute, such as topic. The analysis is repeated for each of its values."""

    @field_validator("group_by")
    @classmethod
    def _check_grouping(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        if not (len(names) == 1 or (len(names) == 2 and names[0] == "party" != names[1])):
            raise ValueError("give one attribute, or party and one attribute: [party, country]")
        return names


class Analysis(TermStageSettings, SeriesStageSettings, WindowStageSettings, SharedSettings):
    """Everything that decides the results, given the ballots."""
