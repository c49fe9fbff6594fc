"""The settings that say where a dataset is and how to read it."""

from typing import Self

from pydantic import model_validator

from hemicycle.sources.publishers.catalog import COMMON_SETTINGS, SOURCES
from hemicycle.sources.publishers.common.settings import PublisherSettings


class SourceSpec(PublisherSettings):
    """Everything that decides which ballots a dataset holds."""

    @model_validator(mode="after")
    def _check_settings(self) -> Self:
        if self.source not in SOURCES:
            raise ValueError(f"unknown source {self.source!r}; choose from {', '.join(SOURCES)}")
        used = COMMON_SETTINGS | SOURCES[self.source].settings
        for name, field in SourceSpec.model_fields.items():
            if name not in used and getattr(self, name) != field.default:
                raise ValueError(f"the {self.source} source does not use `{name}`; remove it")
        return self
