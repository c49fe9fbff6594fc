"""The settings of the blocs."""

from pydantic import Field

from hemicycle.section import Section


class BlocSettings(Section):
    """The choice of blocs, and instability."""

    n_resamples: int = Field(default=10, ge=1, le=1000)
    """Runs on roll calls resampled with replacement, B."""
    n_divides: int = Field(default=5, ge=1, le=100)
    """Roll calls listed for each pair of blocs."""
    min_stay: int = Field(default=3, ge=2)
    """A move or a change counts if what came before it and after it each last this many windows."""
