"""Calling stages on windows and terms, and putting their rows together."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar

import pandas as pd

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stage import Scope, Stage
from hemicycle.analysis.vectors import Term, Window

T = TypeVar("T")
R = TypeVar("R")

KEYS = {Scope.WINDOW: ["window_id"], Scope.TERM: ["chamber", "term"]}
"""The columns that say which window or term a row is of."""


def bind(stage: Stage, settings: Analysis) -> Callable[..., dict[str, Any]]:
    """The stage's function with its own settings, from its window or term and its tables."""
    return partial(stage.load(), settings=settings.only(stage.settings))


def key_of(unit: Window | Term) -> tuple[str, ...]:
    return (unit.window_id,) if isinstance(unit, Window) else (unit.chamber, unit.name)


def stack(parts: Mapping[tuple[str, ...], pd.DataFrame], scope: Scope) -> pd.DataFrame:
    """The rows of each window or term below each other, with its key in the first columns."""
    # An empty part may not know its columns' types.
    filled = {key: part for key, part in parts.items() if len(part)} or parts
    return pd.concat(filled, names=KEYS[scope]).reset_index(KEYS[scope]).reset_index(drop=True)


def unstack(table: pd.DataFrame, scope: Scope) -> Callable[[tuple[str, ...]], pd.DataFrame]:
    """The way back: a function from a key to its rows, which may be none."""
    rows_of = {key: rows.index for key, rows in table.groupby(KEYS[scope])[[]]}
    rest = table.drop(columns=KEYS[scope])
    return lambda key: rest.loc[rows_of.get(key, [])].reset_index(drop=True)


def in_threads(function: Callable[[T], R], items: Iterable[T], n_threads: int) -> Iterator[R]:
    """`map`, with only a few items in memory at a time."""
    if n_threads == 1:
        return map(function, items)
    from joblib import Parallel, delayed

    pool = Parallel(n_threads, backend="threading", return_as="generator")
    return pool(map(delayed(function), items))
