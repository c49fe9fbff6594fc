"""From a dataset's addresses or files to its checked tables, reading them only once."""

import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from hemicycle.config import Dataset
from hemicycle.errors import HemicycleError
from hemicycle.pipeline.fingerprints import code_fingerprint, fingerprint
from hemicycle.retrieval.addresses import addresses_of
from hemicycle.retrieval.changes import Changes
from hemicycle.retrieval.folder import Downloads
from hemicycle.retrieval.loss import refuse_loss
from hemicycle.retrieval.manifest import Entry
from hemicycle.sources.publishers.catalog import input_files
from hemicycle.sources.spec import SourceSpec
from hemicycle.storage import draft_for

if TYPE_CHECKING:
    import pandas as pd

READING_SETTINGS = [name for name in SourceSpec.model_fields if name != "url"]


def retrieve(dataset: Dataset, downloads: Downloads, accept_loss: bool = False) -> Changes:
    """Fetch what has changed. Reading it is the check, and the tables are kept for `ingest`."""
    addresses = addresses_of(dataset)

    def check(incoming: Downloads) -> None:
        new = _kept_rollcalls(dataset, incoming)
        if downloads.is_earlier_copy(addresses) and not accept_loss:
            old = None
            with suppress(HemicycleError):  # The settings may have changed to suit the new files.
                old = _kept_rollcalls(dataset, downloads)
            if old is not None:
                refuse_loss(old, new)

    return downloads.update(addresses, check)


def ingest(dataset: Dataset, downloads: Downloads, folder: Path) -> None:
    """Write ballots, roll calls, members, quality and the list of inputs into a folder."""
    if dataset.path:
        _read(dataset, {}, folder)
    else:
        shutil.copytree(_kept_tables(dataset, downloads), folder, dirs_exist_ok=True)


def locate(dataset: Dataset, downloads: Downloads) -> Dataset:
    """The dataset with a path: its own, or that of its downloads."""
    return dataset if dataset.path else dataset.model_copy(update={"path": downloads.path})


def present_inputs(dataset: Dataset) -> list[Path]:
    """Its input files, or none while its path is still to be made, as by another workflow."""
    return [] if dataset.path and not dataset.path.exists() else input_files(dataset)


def reading_fingerprint(dataset: Dataset) -> str:
    settings = dataset.model_dump(mode="json", include={*READING_SETTINGS})
    return fingerprint(settings, code_fingerprint("hemicycle.sources", __name__))


def _read(dataset: Dataset, downloaded: Mapping[str, Entry], folder: Path) -> None:
    from hemicycle.inputs import list_inputs  # With nothing new, pandas is not needed.
    from hemicycle.sources.read import read_records
    from hemicycle.tables import write_table

    records = read_records(dataset)
    records.write(folder)
    write_table(list_inputs(records.files, downloaded), folder / "inputs.parquet")


def _kept_tables(dataset: Dataset, downloads: Downloads) -> Path:
    """A folder named after all that the downloads' tables depend on, so they cannot be stale."""
    entries = downloads.entries
    files = {name: (it.sha256, it.address, it.retrieved) for name, it in entries.items()}
    folder = downloads.folder / f".tables-{fingerprint(reading_fingerprint(dataset), files)}"
    if not folder.exists():
        _read(locate(dataset, downloads), entries, draft := draft_for(folder))
        for outdated in downloads.folder.glob(".tables-*"):
            shutil.rmtree(outdated)
        draft.rename(folder)
    return folder


def _kept_rollcalls(dataset: Dataset, downloads: Downloads) -> "pd.DataFrame":
    import pandas as pd

    return pd.read_parquet(_kept_tables(dataset, downloads) / "rollcalls.parquet")
