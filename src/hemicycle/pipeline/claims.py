"""One run at a time in a folder, and no job that outlives its run.

A run takes a lock that the system frees when its process dies, so that a killed run, unlike with
Snakemake's own lock, never blocks the next. Its jobs do not die with it, and could write results of
old input among the next run's. So each watches the run named in its environment, and ends with it.
"""

import json
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple, Self, cast

import psutil
from filelock import AcquireReturnProxy, BaseFileLock, FileLock, Timeout

from hemicycle.errors import HemicycleError
from hemicycle.storage import RUN_COUNTER, cannot_write, write_text

_VARIABLE = "HEMICYCLE_RUN"
_WATCH_SECONDS = 0.2
_INTERRUPTED = threading.Event()


class _Run(NamedTuple):
    folder: str
    number: int
    host: str
    pid: int

    @classmethod
    def inherited(cls) -> Self | None:
        return cls(*json.loads(os.environ[_VARIABLE])) if _VARIABLE in os.environ else None

    def is_over(self) -> bool:
        """A cluster's nodes cannot see its process, but do see that another run has begun."""
        if count_runs(Path(self.folder)) > self.number:
            return True
        try:
            here = self.host == socket.gethostname()
            return here and psutil.Process(self.pid).status() == psutil.STATUS_ZOMBIE
        except psutil.Error as error:
            return isinstance(error, psutil.NoSuchProcess)


def lock(folder: Path) -> AcquireReturnProxy:
    """Keep other runs out of a folder, until the `with` block or else the process ends."""
    folder = folder.resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return _lock_of(folder).acquire()
    except Timeout:
        raise HemicycleError(
            f"Another run is writing to {folder}. "
            "Wait for it to end, or choose another folder with --out."
        ) from None
    except OSError as error:
        raise cannot_write(folder, error) from None


def claim(folder: Path) -> None:
    """Lock the folder for a run that is about to write, and so end the jobs of any before it."""
    lock(folder)
    folder, number = folder.resolve(), count_runs(folder) + 1
    write_text(folder / RUN_COUNTER, str(number))
    os.environ[_VARIABLE] = json.dumps(_Run(str(folder), number, socket.gethostname(), os.getpid()))


def count_runs(folder: Path) -> int:
    with suppress(OSError, ValueError):
        return int((folder / RUN_COUNTER).read_text())
    return 0


def pass_on_interrupts() -> None:
    """Ctrl-C reaches only the main thread. Tell the jobs' threads, and let a second end all."""
    earlier = signal.getsignal(signal.SIGINT)

    def interrupt(number: int, frame: Any) -> None:
        if _INTERRUPTED.is_set():
            os._exit(128 + number)
        _INTERRUPTED.set()
        cast(Callable, earlier)(number, frame)

    if callable(earlier) and threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGINT, interrupt)


def end_with_the_run() -> None:
    """From now on, end this process as soon as the run that started it is over."""

    def watch() -> None:
        while True:
            time.sleep(_WATCH_SECONDS)
            end_if_the_run_is_over()

    end_if_the_run_is_over()
    threading.Thread(target=watch, daemon=True).start()


def end_if_the_run_is_over() -> None:
    """Also for between windows and before a write, when compiled code has let go."""
    if _INTERRUPTED.is_set():
        raise HemicycleError("Interrupted. The same command resumes.")
    if (run := _Run.inherited()) and run.is_over():
        os._exit(1)  # Without cleaning up, as the files may by now be another run's.


@cache
def _lock_of(folder: Path) -> BaseFileLock:
    """One for each process, which may take it again: the command does, and then its workflow."""
    return FileLock(folder / ".hemicycle.lock", blocking=False, thread_local=False)
