"""The settings of the blocs."""

from pydantic import Field

from hemicycle.section import Colour, Section


class BlocSettings(Section):
    """Blocs and wings, and instability."""

    names: dict[str, str] = Field(default_factory=dict)
    """Your own names for blocs and wings, by the names that they would otherwise have."""
    colours: dict[str, Colour] = Field(default_factory=dict)
    """Colours such as "#1f77b4", by a bloc's name."""
    n_divides: int = Field(default=5, ge=1, le=100)
    """Roll calls listed for each bloc, each wing, and each pair of blocs in a window."""
    n_resamples: int = Field(default=10, ge=1, le=1000)
    """For instability: runs on roll calls resampled with replacement, B."""
    min_stay: int = Field(default=3, ge=2)
    """A change in complexity counts if the levels before and after it last this many windows."""
