"""What a stage of the analysis declares. Cheap to import, as the Snakefile reads it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from pkgutil import resolve_name
from typing import Any

from hemicycle.analysis.settings import Analysis

MATRIX = "dissimilarities"
"""The one result that is an array and no table. It is held for one window at a time."""


class Scope(StrEnum):
    """What one call of a stage's function covers."""

    WINDOW = auto()
    """`function(window, settings, **rows)`, with that window's rows of other window stages."""
    TERM = auto()
    """`function(term, settings, **rows)`, with that term's rows of other term stages."""
    DATASET = auto()
    """`function(settings, **tables)`, with whole tables: any stage's, `windows` or the records."""


@dataclass(frozen=True)
class Stage:
    """A function from tables and settings to tables, for `analyse` and the workflow alike."""

    name: str
    """A verb and its object. It is also the name of the workflow's rule."""
    function: str
    """`module:function` within `hemicycle.analysis`."""
    scope: Scope
    reads: tuple[str, ...] = ()
    """Tables, passed by name, unless their stage is switched off. `stage.table` takes only one
    stage's rows of a table that several write."""
    writes: tuple[str, ...] = ()
    settings: tuple[str, ...] = ()
    """Such as `daa` or `blocs.n_resamples`. It can see no others, and is rerun for no others."""
    switch: str | None = None
    """The group of settings whose `enabled` turns it on."""
    private: tuple[str, ...] = ()
    """Those of its tables that only other stages see."""
    parquet_only: tuple[str, ...] = ()
    """Those that are too long, or of too little use, for a spreadsheet."""
    effort: Callable[[Analysis], float] = lambda settings: 1
    """Its work on a window, in DAA ensembles. A cluster is asked for time and threads by it."""

    @property
    def module(self) -> str:
        return f"hemicycle.analysis.{self.function.partition(':')[0]}"

    @property
    def public(self) -> tuple[str, ...]:
        return tuple(table for table in self.writes if table not in self.private)

    def load(self) -> Callable[..., dict[str, Any]]:
        return resolve_name(f"hemicycle.analysis.{self.function}")

    def is_on(self, settings: Analysis) -> bool:
        return self.switch is None or getattr(settings, self.switch).enabled
