"""From a dataset's addresses or files to its checked tables, reading them only once."""

import json
import shutil
from collections.abc import Callable
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from hemicycle.config import Dataset
from hemicycle.pipeline.stamps import code_digest, stage_settings
from hemicycle.retrieval.addresses import addresses_of
from hemicycle.retrieval.changes import Changes
from hemicycle.retrieval.folder import Downloads
from hemicycle.sources.publishers.catalog import input_files
from hemicycle.storage import checksum

if TYPE_CHECKING:
    from hemicycle.sources.checks.records import Records


def retrieve(dataset: Dataset, downloads: Downloads) -> Changes:
    """Fetch what has changed. Reading it is the check, and the tables are kept for `ingest`."""

    def check(incoming: Downloads) -> None:
        _read(locate(dataset, incoming)).write(_kept_tables(dataset, incoming))

    return downloads.update(addresses_of(dataset), check)


def ingest(dataset: Dataset, downloads: Downloads) -> Callable[[Path], object]:
    """Read ballots, roll calls, members and quality. The result writes them into a new folder."""
    if not dataset.path and (kept := _kept_tables(dataset, downloads)).exists():
        return partial(shutil.copytree, kept)
    return _read(locate(dataset, downloads)).write


def locate(dataset: Dataset, downloads: Downloads) -> Dataset:
    """The dataset with a path: its own, or that of its downloads."""
    return dataset if dataset.path else dataset.model_copy(update={"path": downloads.path})


def _read(dataset: Dataset) -> "Records":
    from hemicycle.sources.read import read_records  # With nothing new, pandas is not needed.

    return read_records(dataset)


def _kept_tables(dataset: Dataset, downloads: Downloads) -> Path:
    """A folder named after all that the tables depend on, so that they cannot be stale."""
    facts = [
        stage_settings(dataset, "ingest") | {"url": None},
        code_digest("sources"),
        sorted((file.name, checksum(file)) for file in input_files(locate(dataset, downloads))),
    ]
    return downloads.folder / f".tables-{sha256(json.dumps(facts).encode()).hexdigest()[:32]}"
