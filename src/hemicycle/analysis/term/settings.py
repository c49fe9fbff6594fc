"""The settings of what is computed for each term."""

from pydantic import Field

from hemicycle.analysis.term.blocs.settings import BlocSettings
from hemicycle.section import Section


class PositionsSettings(Section):
    """Members' ideal points."""

    right: tuple[str, ...] = ()
    """Parties that anchor the right. Without them, no axis is called left and right."""
    min_votes: int = Field(default=20, ge=1)
    """Contested votes that a member needs for a position; half of them, if that is fewer."""


class TermStageSettings(Section):
    """The keys that these stages add to a config."""

    blocs: BlocSettings = BlocSettings()
    positions: PositionsSettings = PositionsSettings()
