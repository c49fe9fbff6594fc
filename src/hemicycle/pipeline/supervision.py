"""How every rule script runs: it keeps a log, fails politely and ends with its run."""

import gc
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import Any

from hemicycle.errors import HemicycleError
from hemicycle.pipeline.claims import end_with_the_run


def job_name(snakemake: Any) -> str:
    return " ".join([*snakemake.wildcards, snakemake.rule])


@contextmanager
def supervised(snakemake: Any) -> Iterator[None]:
    """Run a script's body. A user's mistake ends it with a message, and a bug with a traceback."""
    end_with_the_run()
    log, start = Path(snakemake.log[0]), time.perf_counter()
    try:
        # The command files Snakemake's stderr away, so progress bars take the other channel.
        with redirect_stderr(sys.stdout):
            yield
    except (HemicycleError, OSError) as error:
        message = ": ".join([*snakemake.wildcards, str(error)])
        log.write_text(f"{message}\n", encoding="utf-8")
        sys.exit(HemicycleError(message).marked())
    except Exception:
        log.write_text(traceback.format_exc(), encoding="utf-8")
        raise
    seconds = time.perf_counter() - start
    log.write_text(f"{job_name(snakemake)} took {seconds:.1f} s\n", encoding="utf-8")
    gc.freeze()  # Or Python, on its way out, spends a fifth of a short job collecting garbage.


def skip_optional_imports() -> None:
    """For jobs that use neither: igraph imports pyplot if it can, and numba SciPy's BLAS."""
    sys.modules["matplotlib"] = sys.modules["scipy.linalg"] = None  # type: ignore[assignment]
