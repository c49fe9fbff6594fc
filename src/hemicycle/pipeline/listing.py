"""The checkpoint's list of batches, which the Snakefile and its jobs look into all the time."""

import json
from pathlib import Path
from typing import Any

from hemicycle.pipeline.fingerprints import remembering_last

LISTING = "batches.json"


@remembering_last
def read_listing(file: Path) -> dict[str, Any]:
    """By scope, the windows or terms of each batch; and under `digests`, one for every window."""
    return json.loads(file.read_bytes())
