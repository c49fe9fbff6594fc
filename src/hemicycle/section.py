"""The base of every part of the config."""

from collections.abc import Iterable
from typing import Annotated, Any, Self, cast

from pydantic import BaseModel, ConfigDict, Field, create_model

Colour = Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")]
Share = Annotated[float, Field(ge=0, le=1)]


class Section(BaseModel):
    """Checked, immutable settings. Attribute docstrings become the schema's descriptions."""

    model_config = ConfigDict(
        extra="forbid",
        frozen=True,
        use_attribute_docstrings=True,
        coerce_numbers_to_str=True,
        defer_build=True,  # A job pays only for the sections that it reads.
    )

    def only(self, keys: Iterable[str]) -> Self:
        """A stand-in that has just these settings, such as `daa` or `daa.n_runs`, and no others."""
        inner: dict[str, list[str]] = {}
        for key in keys:
            name, _, rest = key.partition(".")
            inner.setdefault(name, []).append(rest)
        values = {
            name: getattr(self, name).only(rests) if all(rests) else getattr(self, name)
            for name, rests in inner.items()
        }
        fields: dict[str, Any] = dict.fromkeys(values, (Any, ...))
        return cast(Self, create_model(type(self).__name__, **fields)(**values))
