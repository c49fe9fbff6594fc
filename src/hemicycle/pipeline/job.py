"""How every job runs: it keeps a log, fails politely and ends with its run."""

import errno
import gc
import re
import shutil
import sys
import time
import traceback
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from hemicycle.errors import HemicycleError
from hemicycle.pipeline.claims import end_with_the_run
from hemicycle.pipeline.fingerprints import BATCH_PATTERN, PATTERN
from hemicycle.storage import cannot_write, write_json, write_text

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class Job(NamedTuple):
    """What a rule's `run` block has, under the names that a script finds in `snakemake`."""

    input: Any
    output: Any
    params: Any
    wildcards: Any
    log: Any
    threads: int


class JobFailed(Exception):
    """The job has printed why."""


@contextmanager
def running(job: Job) -> Iterator[Path]:
    """Run a job's body, given its outputs' folder."""
    log, folder = Path(job.log[0]), Path(job.output[0]).parent
    start, outcome = time.perf_counter(), ""
    if current := job.wildcards.get("fingerprint"):
        # Results of other settings or code must not come back as current if those do.
        for path in (Path(job.output[0]), log):
            home = next(parent for parent in path.parents if parent.name == current).parent
            remove_others(home.iterdir(), {current})
    try:
        yield folder
        outcome = f"Took {time.perf_counter() - start:.1f} s."
    except (HemicycleError, OSError) as error:
        full = (
            isinstance(error, OSError) and error.errno in _NO_ROOM and cannot_write(folder, error)
        )
        outcome = ": ".join(filter(None, (job.wildcards.get("dataset"), str(full or error))))
        print(outcome, file=sys.stderr)
        raise JobFailed from None
    except Exception:
        print(outcome := traceback.format_exc(), file=sys.stderr)
        raise JobFailed from None
    finally:
        with suppress(OSError):  # The disk may be full.
            log.write_text(f"{outcome}\n", encoding="utf-8")


@contextmanager
def running_script(snakemake: Any) -> Iterator[Path]:
    """The same for a job that has a process of its own."""
    end_with_the_run()
    limit_libraries(snakemake.threads)
    gc.freeze()  # What was imported stays, and need not be searched for garbage again and again.
    try:
        with running(snakemake) as folder:
            yield folder
    except JobFailed:
        sys.exit(1)


def limit_libraries(n_threads: int) -> None:
    """Before any job starts in this process. BLAS would round differently on more threads."""
    import numpy  # noqa: F401 (it loads BLAS)
    import pyarrow
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)
    pyarrow.set_cpu_count(n_threads)
    pyarrow.set_io_thread_count(n_threads)


def compute(job: Job) -> None:
    """The body of a stage's rule."""
    from hemicycle.analysis.settings import Analysis
    from hemicycle.analysis.stages import STAGES
    from hemicycle.pipeline.stage_job import run_stage

    with running(job) as folder:
        files = {name: paths for name, paths in job.input.items() if paths}
        (listing,) = files.pop("batches")
        stage, settings = STAGES[job.params.stage], Analysis.model_validate(job.params.settings)
        run_stage(stage, settings, files, Path(listing).parent, folder, job.threads)


def record(job: Job) -> None:
    """The body of a rule that writes down its parameter `content`, as JSON or YAML."""
    with running(job):
        path, content = Path(job.output[0]), job.params.content
        if path.suffix == ".json":
            write_json(path, content)
        else:
            write_text(path, yaml.safe_dump(content, sort_keys=False, allow_unicode=True))


def remove_others(paths: Iterable[Path], current: Container[str]) -> None:
    """Of files and folders that are named with a fingerprint, remove all but the current ones."""
    for path in list(paths):
        if re.fullmatch(f"{PATTERN}|{BATCH_PATTERN}", path.stem) and path.stem not in current:
            shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink(True)
