"""Stamps: one small file for each stage, holding all that its results depend on besides tables.

That is its slice of the settings, a digest of the code and, for reading, the state of the input.
A stamp is an input of its rules and is rewritten only when it changes. So file times alone decide
what is redone, and no result goes stale when Snakemake's own records are lost.
"""

import json
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from hemicycle.bundle import PACKAGE, SNAKEFILE
from hemicycle.config import Dataset
from hemicycle.retrieval.addresses import public
from hemicycle.retrieval.folder import Downloads
from hemicycle.sources.publishers.catalog import input_files
from hemicycle.sources.spec import SourceSpec
from hemicycle.storage import write_json

_ENSEMBLE = {"seed", "dissimilarity", "daa"}
_ANALYSIS = ("analysis", "clustering")

STAGES: dict[str, tuple[set[str], tuple[str, ...]]] = {
    # stage: (the settings that it reads, the packages that it runs)
    "ingest": (set(SourceSpec.model_fields), ("sources",)),
    "vectors": ({"window"}, _ANALYSIS),
    "daa": (_ENSEMBLE, _ANALYSIS),
    "kmeans": ({"seed", "daa"}, _ANALYSIS),
    "nulls": (_ENSEMBLE | {"nulls"}, _ANALYSIS),
    "blocs": (_ENSEMBLE | {"blocs", "levels", "window"}, _ANALYSIS),
    "robustness": (_ENSEMBLE | {"robustness"}, _ANALYSIS),
    "smoothing": ({"smoothing", "window"}, _ANALYSIS),
    "report": (set(Dataset.model_fields), (*_ANALYSIS, "report")),
}

_LIBRARIES = (
    "igraph",
    "matplotlib",
    "numba",
    "numpy",
    "pandas",
    "plotly",
    "pyarrow",
    "python-calamine",
    "ruptures",
    "scikit-learn",
    "scipy",
    "statsmodels",
)


@cache
def versions() -> dict[str, str]:
    """Those of Hemicycle and of the libraries that shape its results."""
    return {name: version(name) for name in ("hemicycle", "snakemake", *_LIBRARIES)}


@cache
def code_digest(*packages: str) -> str:
    """Of these packages, of what every job runs, and of the libraries' versions."""
    folders = [PACKAGE / name for name in (*packages, "pipeline")]
    folders += [SNAKEFILE.parent / name for name in ("rules", "scripts")]
    files = [*PACKAGE.glob("*.py"), *(file for folder in folders for file in folder.rglob("*.*"))]
    digest = sha256(json.dumps(versions()).encode())
    for file in sorted(files):
        if "__pycache__" not in file.parts and file.is_file():
            digest.update(file.read_bytes())
    return digest.hexdigest()


def shown_settings(dataset: Dataset, names: set[str] | None = None) -> dict[str, Any]:
    """Settings as they may be written down, with no secret in the address."""
    shown = dataset.model_copy(update={"url": dataset.url and public(dataset.url)})
    return shown.model_dump(mode="json", include=names)


def stage_settings(dataset: Dataset, stage: str) -> dict[str, Any]:
    return shown_settings(dataset, STAGES[stage][0])


def write_stamps(folder: Path, dataset: Dataset) -> None:
    for stage, (_, packages) in STAGES.items():
        stamp = {"settings": stage_settings(dataset, stage), "code": code_digest(*packages)}
        if stage == "ingest":
            stamp["inputs"] = _state_of(present_inputs(dataset))
        write_json(folder / f"{stage}.json", stamp)


def write_receipt(path: Path, downloads: Downloads) -> None:
    """The stamp of the downloads. It changes with their content, not with each request."""
    entries = downloads.entries.items()
    write_json(path, {name: [file.address, file.sha256, file.retrieved] for name, file in entries})


def present_inputs(dataset: Dataset) -> list[Path]:
    """Its input files, or none while its path is still to be made, as by another workflow."""
    return [] if dataset.path and not dataset.path.exists() else input_files(dataset)


def _state_of(files: Iterable[Path]) -> str:
    """Any change shows, also a file swapped for one with the same size and an older time."""
    states = ((str(file), file.stat()) for file in files if file.exists())
    facts = [(name, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for name, stat in states]
    return sha256(repr(facts).encode()).hexdigest()
