"""All that the report needs of a dataset's results, whether they are in memory or on disk."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol

import pandas as pd


class DatasetTables(Protocol):
    """One dataset's tables by name."""

    @property
    def about(self) -> Mapping[str, Any]:
        """The dataset's `name`, `title`, `credit` and `settings`, and the `versions` used."""

    def __getitem__(self, name: str, /) -> pd.DataFrame: ...

    def __contains__(self, name: object, /) -> bool: ...

    def select(
        self, name: str, key: str, values: Sequence[Any], columns: Sequence[str] | None = None
    ) -> pd.DataFrame:
        """Some rows of a table that may be too large to load whole."""
