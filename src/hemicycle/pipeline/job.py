"""How every rule's script runs: it keeps a log, fails politely and ends with its run."""

import errno
import re
import shutil
import sys
import time
import traceback
from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from hemicycle.errors import HemicycleError
from hemicycle.pipeline.claims import end_with_the_run
from hemicycle.pipeline.fingerprints import PATTERN
from hemicycle.storage import cannot_write


@contextmanager
def running(snakemake: Any) -> Iterator[Path]:
    """Run a script's body, given its outputs' folder. Only a bug ends it with a traceback."""
    end_with_the_run()
    log, folder = Path(snakemake.log[0]), Path(snakemake.output[0]).parent
    start, outcome = time.perf_counter(), ""
    if current := snakemake.wildcards.get("fingerprint"):
        # Results of other settings or code must not come back as current if those do.
        for path in (folder / "_", log):
            home = next(parent for parent in path.parents if parent.name == current).parent
            remove_others(home.iterdir(), {current})
    try:
        yield folder
        outcome = f"Took {time.perf_counter() - start:.1f} s."
    except (HemicycleError, OSError) as error:
        outcome = ": ".join(
            filter(None, (snakemake.wildcards.get("dataset"), _explain(error, folder)))
        )
        sys.exit(outcome)
    except Exception:
        outcome = traceback.format_exc()
        raise
    finally:
        with suppress(OSError):  # The disk may be full.
            log.write_text(f"{outcome}\n", encoding="utf-8")


def remove_others(paths: Iterable[Path], current: Container[str]) -> None:
    """Of files and folders that are named with a fingerprint, remove all but the current ones."""
    for path in list(paths):
        if re.fullmatch(rf"(\d+-)?{PATTERN}", path.stem) and path.stem not in current:
            shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink(True)


def _explain(error: Exception, folder: Path) -> str:
    no_room = isinstance(error, OSError) and error.errno in (
        errno.ENOSPC,
        errno.EDQUOT,
        errno.EFBIG,
    )
    return str(cannot_write(folder, error) if isinstance(error, OSError) and no_room else error)
