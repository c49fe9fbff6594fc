"""What a job asks of a cluster: memory and time from the size of its input, doubled on a retry.

The rates are several times those measured, as a job that is stopped costs more than one that
asks for too much.
"""

from collections.abc import Callable, Iterable
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stage import Stage
from hemicycle.analysis.window.settings import DaaSettings

_BASE_MB = 1000  # Python and the libraries, and on a node two Snakemake processes around them.
_BASE_MINUTES = 10  # Starting them from a busy file system, and compiling on another processor.
_MOST_THREADS = 4
_WORTH_TWO_THREADS_MB = 5
_SECONDS_FOR_A_THREAD = 600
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


def need_for_batch(units: list[dict[str, Any]], stage: Stage, settings: Analysis) -> Need:
    """For a job that takes these windows or terms one by one, or a few at once if they are slow."""
    ensembles = stage.effort(settings) * _paths(settings.daa) / _paths(DaaSettings())
    mb = seconds = 0.0
    for unit in units:
        members, rollcalls = unit["members"], unit["rollcalls"]
        pairs, ballots = members**2 / 1e6, members * rollcalls / 1e6
        comparing = 1 + pairs * rollcalls / 200
        clustering = members / 150 + 10 * (pairs + ballots)
        seconds += comparing + ensembles * clustering
        mb = max(mb, 80 * pairs + 100 * ballots)
    threads = min(_MOST_THREADS, len(units), 1 + int(seconds / _SECONDS_FOR_A_THREAD)) or 1
    return Need(threads * mb, seconds, threads)


def _paths(daa: DaaSettings) -> int:
    # A cut goes on for some thousand paths however few load the graph first.
    return daa.n_runs * daa.n_dichotomies * max(daa.n_paths, 1000)


def _megabytes(file: Path) -> float:
    return file.stat().st_size / 1e6 if file.exists() else 0
