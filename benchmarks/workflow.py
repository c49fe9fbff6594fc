"""The whole workflow on the 6th Duma, and how long the command takes to start."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from hemicycle.pipeline.warming import compile_kernels

from benchmarks.chambers import duma_archive
from benchmarks.commands import Cost, hemicycle_cost, python_cost
from benchmarks.daa import textbook_on_duma
from benchmarks.timing import Comparison
from hemicycle.bundle import ROOT


def measure(data: Path) -> Iterator[Comparison]:
    compile_kernels()
    with TemporaryDirectory() as folder:
        yield from _duma(data, Path(folder))
        yield from _starting(Path(folder))


def _duma(data: Path, folder: Path) -> Iterator[Comparison]:
    run = ("run", duma_archive(data), "--source=duma")

    def without_nulls(cores: int, repeat: int) -> Cost:
        options = "--set=nulls.enabled=false", f"--cores={cores}"
        return hemicycle_cost(*run, *options, "--out", folder / f"{cores}-{repeat}")

    # In turns, and the median of three: a single run strays by more than these targets allow.
    costs = [[without_nulls(cores, repeat) for cores in (1, 2)] for repeat in range(3)]
    one, two = (Cost(*medians) for medians in np.median(costs, axis=0))
    nulls = hemicycle_cost(*run, "--cores=2", "--out", folder / "2-0")
    textbook = "textbook DAA, bare index", textbook_on_duma(data)
    yield Comparison("Workflow, 6th Duma, no null bands", one.cpu_seconds, *textbook, 2)
    yield Comparison(
        "The same on two cores (wall)", two.wall_seconds, "one core", one.wall_seconds, 1.7
    )
    yield Comparison("Adding both null bands", nulls.cpu_seconds, *textbook, 1 / 3)


def _starting(folder: Path) -> Iterator[Comparison]:
    def run_example(out: str) -> float:
        cache = str(folder / "kernels")
        return hemicycle_cost("run", "--out", folder / out, NUMBA_CACHE_DIR=cache).wall_seconds

    first, later, idle = map(run_example, ("first", "later", "later"))
    yield Comparison("Senate, first run after installing (wall)", first, "later runs", later)
    yield Comparison("Senate, nothing to do (wall)", idle, "a full run", later)
    pandas = "`import pandas`", python_cost("-c", "import pandas").wall_seconds
    yield Comparison("`--help` (wall)", hemicycle_cost("--help").wall_seconds, *pandas)
    inspecting = hemicycle_cost("inspect", ROOT / "resources" / "senate109.csv.gz")
    yield Comparison("`inspect`, Senate (wall)", inspecting.wall_seconds, *pandas)
