"""Whole runs through each interface, and how long the commands take to start.

With HEMICYCLE_BASELINE set to the Python of another installed release, runs are set beside its.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.chambers import duma_archive
from benchmarks.commands import Cost, hemicycle_cost, python_cost
from benchmarks.timing import Comparison
from hemicycle.bundle import ROOT

SENATE = ROOT / "resources" / "senate109.csv.gz"
_ANALYSE = "import sys, hemicycle; hemicycle.analyse(sys.argv[1]).report(sys.argv[2])"


def measure(data: Path) -> Iterator[Comparison]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        first = hemicycle_cost("run", "--out", folder / "first", NUMBA_CACHE_DIR=str(folder))
        baseline = os.environ.get("HEMICYCLE_BASELINE")
        for number, python in enumerate(filter(None, (sys.executable, baseline))):
            _run(python, SENATE, "table", folder / f"compiling {number}")
        runs = {"Senate": (SENATE, "table"), "6th Duma": (duma_archive(data), "duma")}
        costs = {}
        for chamber, (path, source) in runs.items():
            costs[chamber] = ours = _run(sys.executable, path, source, folder / chamber)
            if baseline:
                theirs = _run(baseline, path, source, folder / f"{chamber} before")
                yardstick = "the baseline release"
                yield Comparison(
                    f"Workflow, {chamber}", ours.cpu_seconds, yardstick, theirs.cpu_seconds
                )
                yield Comparison(
                    "The same (wall)", ours.wall_seconds, yardstick, theirs.wall_seconds
                )
            in_memory = python_cost("-c", _ANALYSE, path, folder / "page.html").cpu_seconds
            yield Comparison(
                f"`analyse` and `report`, {chamber}", in_memory, "the workflow", ours.cpu_seconds
            )
        later = "a later run", costs["Senate"].wall_seconds
        yield Comparison("Senate, first run after installing (wall)", first.wall_seconds, *later)
        idle = _run(sys.executable, SENATE, "table", folder / "Senate")
        yield Comparison("Senate, nothing to do (wall)", idle.wall_seconds, *later)
        yield from _commands(folder)


def _run(python: str, path: Path, source: str, out: Path) -> Cost:
    return python_cost(
        "-m", "hemicycle", "run", path, "--source", source, "--out", out, python=python
    )


def _commands(folder: Path) -> Iterator[Comparison]:
    pandas = "`import pandas`", python_cost("-c", "import pandas").wall_seconds
    calls: dict[str, tuple] = {
        "`--help`": ("--help",),
        "`sources`": ("sources",),
        "`inspect`, Senate": ("inspect", SENATE),
        "`export`, Senate": ("export", SENATE, "--out", folder / "export"),
    }
    for work, arguments in calls.items():
        yield Comparison(f"{work} (wall)", hemicycle_cost(*arguments).wall_seconds, *pandas)
