"""The record of where a dataset's results came from."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from hemicycle.config import Dataset
from hemicycle.loading import FORMAT
from hemicycle.pipeline.ingestion import locate
from hemicycle.pipeline.stamps import versions
from hemicycle.retrieval.folder import Downloads
from hemicycle.sources.publishers.catalog import SOURCES, input_files
from hemicycle.storage import checksum


def list_inputs(dataset: Dataset, downloads: Downloads) -> pd.DataFrame:
    """Each input file's name, size and checksum, and for a download its address and time.

    Folders are left out, as reports get passed on.
    """
    origins = {
        downloads.folder / name: (entry.address, entry.retrieved)
        for name, entry in ({} if dataset.path else downloads.entries).items()
    }
    rows = [
        (file.name, file.stat().st_size, checksum(file), *origins.get(file, (None, None)))
        for file in input_files(locate(dataset, downloads))
    ]
    inputs = pd.DataFrame(rows, columns=["file", "bytes", "sha256", "address", "retrieved"])
    return inputs.astype({"address": "str", "retrieved": "str"})


def describe_dataset(name: str, dataset: Dataset) -> dict[str, Any]:
    """The contents of `dataset.json`."""
    source = SOURCES[dataset.source]
    return {
        "format": FORMAT,
        "name": name,
        "title": dataset.title or (name if dataset.source == "table" else source.title),
        "credit": dataset.credit or source.credit,
        "versions": versions(),
        "settings": _without_folders(dataset.model_dump(mode="json")),
    }


def _without_folders(settings: dict[str, Any]) -> dict[str, Any]:
    tables: Iterable[dict] = filter(None, (settings, settings["members"], settings["rollcalls"]))
    for table in tables:
        table["path"] = table["path"] and Path(table["path"]).name
    return settings
