"""The table of the files that a dataset was read from."""

from collections.abc import Iterable, Mapping
from pathlib import Path

import pandas as pd

from hemicycle.retrieval.manifest import Entry
from hemicycle.storage import checksum

_COLUMNS = {"file": "str", "bytes": "int64", "sha256": "str", "address": "str", "retrieved": "str"}


def list_inputs(files: Iterable[Path], downloaded: Mapping[str, Entry]) -> pd.DataFrame:
    """Each file's name, size and checksum, and for a download its address and time.

    Folders are left out, as reports get passed on.
    """
    origins = {name: (entry.address, entry.retrieved) for name, entry in downloaded.items()}
    rows = [
        (file.name, file.stat().st_size, checksum(file), *origins.get(file.name, (None, None)))
        for file in files
    ]
    return pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS)
