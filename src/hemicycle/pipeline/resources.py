"""What a job asks of a cluster: memory and time from the size of its input, doubled on a retry.

The rates are several times those measured, as a job that is stopped costs more than one that
asks for too much.
"""

import json
from collections.abc import Callable, Iterable
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from hemicycle.analysis.settings import Analysis, DaaSettings

_BASE_MB = 1000  # Python and the libraries, and on a node two Snakemake processes around them.
_BASE_MINUTES = 10  # Starting them from a busy file system, and compiling on another processor.
_MOST_THREADS = 4
_WORTH_TWO_THREADS_MB = 50  # Below it, the second core is better left to compiling the kernels.
# How much larger a file may be as text.
_UNPACKING = {
    ".xz": 150,
    ".bz2": 50,
    ".parquet": 50,
    ".gz": 20,
    ".tgz": 20,
    ".zip": 20,
    ".xlsx": 20,
}


class Need(NamedTuple):
    """What a job takes beyond starting."""

    mb: float = 0
    seconds: float = 0
    threads: int = 1


class BatchSize(NamedTuple):
    """How much a batch holds."""

    windows: int = 0
    members: int = 0
    """In its fullest window, as are the roll calls."""
    rollcalls: int = 0


def resources(need: Callable[[Any, Any], Need]) -> dict[str, Callable]:
    """A rule's `resources`, from a function of its wildcards and input."""

    def mem_mb(wildcards: Any, input: Any, attempt: int) -> int:
        return ceil(_BASE_MB + need(wildcards, input).mb) * 2 ** (attempt - 1)

    def runtime(wildcards: Any, input: Any, attempt: int) -> int:
        return ceil(_BASE_MINUTES + need(wildcards, input).seconds / 60) * 2 ** (attempt - 1)

    return {"mem_mb": mem_mb, "runtime": runtime}


def need_to_read(files: list[Path]) -> Need:
    """Sources are streamed, so memory levels off where time does not."""
    text_mb = sum(_megabytes(file) * _UNPACKING.get(file.suffix.lower(), 1) for file in files)
    threads = 2 if sum(map(_megabytes, files)) > _WORTH_TWO_THREADS_MB else 1
    return Need(min(6 * text_mb, 2000 + text_mb / 8), text_mb / 2, threads)


def need_for_tables(files: Iterable[str]) -> Need:
    """For a job that holds its input tables in memory. Each is there as Parquet."""
    packed_mb = sum(_megabytes(Path(file)) for file in files if file.endswith(".parquet"))
    return Need(min(150 * packed_mb, 3000 + 20 * packed_mb), 20 * packed_mb)


def need_for_batch(size: BatchSize, stage: str, settings: Analysis) -> Need:
    """For a job that takes windows one by one. Only the null bands can use several threads."""
    pairs, ballots = size.members**2 / 1e6, size.members * size.rollcalls / 1e6
    comparing = 1 + pairs * size.rollcalls / 200
    clustering = size.members / 150 + 10 * (pairs + ballots)
    ensembles = _count_ensembles(stage, settings)
    seconds = size.windows * (comparing + ensembles * (comparing + clustering))
    threads = min(_MOST_THREADS, 1 + int(seconds / 600)) if stage == "nulls" else 1
    return Need(threads * (80 * pairs + 100 * ballots), seconds, threads)


def batch_size(listing: Path, batch: str) -> BatchSize:
    """From the list of batches, which a dry run may not have."""
    sizes = json.loads(listing.read_bytes()) if listing.exists() else {}
    return BatchSize(**sizes.get(batch, {}))


def _count_ensembles(stage: str, settings: Analysis) -> float:
    """The clustering that a stage does on a window, in ensembles with the default settings."""
    study = settings.robustness
    variants = len(study.n_dichotomies) * len(study.n_runs) + len(study.n_paths)
    counts = {
        "daa": 1,
        "kmeans": 3,
        "blocs": 1 + 2 * settings.blocs.n_resamples / settings.daa.n_runs,
        "nulls": 2 * settings.nulls.n_draws,
        "robustness": 2 * (variants + len(study.n_neighbors) + len(study.dissimilarity)),
    }
    return counts[stage] * _paths(settings.daa) / _paths(DaaSettings())


def _paths(daa: DaaSettings) -> int:
    # A cut goes on for some thousand paths however few load the graph first.
    return daa.n_runs * daa.n_dichotomies * max(daa.n_paths, 1000)


def _megabytes(file: Path) -> float:
    return file.stat().st_size / 1e6 if file.exists() else 0
