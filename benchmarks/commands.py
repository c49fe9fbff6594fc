"""The cost of a command, with all the processes that it starts."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

# Between the benchmark and the command, so that the command inherits none of our peak memory.
_METER = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=sys.stderr)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
"""


class Cost(NamedTuple):
    wall_seconds: float
    cpu_seconds: float
    peak_mb: float
    """The resident memory of the largest process."""


def python_cost(*arguments: str | Path, python: str = sys.executable, **environment: str) -> Cost:
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", _METER, python, *arguments],
        env=os.environ | environment,
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(done.stderr)
    cpu, peak_kib = map(float, done.stdout.split())
    return Cost(time.perf_counter() - start, cpu, peak_kib * 1024 / 1e6)


def hemicycle_cost(*arguments: str | Path, **environment: str) -> Cost:
    return python_cost("-m", "hemicycle", *arguments, **environment)
