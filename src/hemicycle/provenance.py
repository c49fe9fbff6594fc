"""The record of where a dataset's results came from."""

from collections.abc import Iterable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hemicycle.config import Dataset
from hemicycle.retrieval.addresses import public
from hemicycle.sources.publishers.catalog import SOURCES

FORMAT = 1
"""The version of the layout of a dataset's folder of results."""
REPORT = "report.html"
ABOUT = "dataset.json"
RESOLVED_CONFIG = "resolved-config.yaml"

_LIBRARIES = (
    "igraph", "matplotlib", "numba", "numpy", "pandas", "plotly", "pyarrow", "python-calamine",
    "scipy",
)  # fmt: skip


@cache
def versions() -> dict[str, str]:
    """Those of Hemicycle and of the libraries that shape its results."""
    return {name: version(name) for name in ("hemicycle", *_LIBRARIES)}


def shown_settings(dataset: Dataset) -> dict[str, Any]:
    """Settings as they may be written down, with no secret in the address."""
    return dataset.model_dump(mode="json") | {"url": dataset.url and public(dataset.url)}


def describe_dataset(name: str, dataset: Dataset, config: str | None = None) -> dict[str, Any]:
    """The contents of `dataset.json`. `config` is the file that repeats the run, if any does."""
    source = SOURCES[dataset.source]
    return {
        "format": FORMAT,
        "name": name,
        "title": dataset.title or (name if dataset.source == "table" else source.title),
        "credit": dataset.credit or source.credit,
        "config": config,
        "versions": versions(),
        "settings": _without_folders(shown_settings(dataset)),
    }


def _without_folders(settings: dict[str, Any]) -> dict[str, Any]:
    """Reports get passed on."""
    tables: Iterable[dict] = filter(None, (settings, settings["members"], settings["rollcalls"]))
    for table in tables:
        table["path"] = table["path"] and Path(table["path"]).name
    return settings
