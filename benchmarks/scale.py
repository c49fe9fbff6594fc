"""Simulated chambers far larger than usual: time, memory, and a refresh after one more day."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.commands import Cost, hemicycle_cost
from benchmarks.timing import Comparison
from hemicycle.simulation import Scenario, simulate

PARTIES = (238, 92, 64, 56)
# One draw runs the null models' code. More would only repeat it.
FEW_NULLS = "--set=nulls.n_draws=1"


def measure(_data: Path) -> Iterator[Comparison]:
    with TemporaryDirectory() as folder:
        yield from _tenfold(Path(folder))
        yield from _twenty_years(Path(folder))


def _tenfold(folder: Path) -> Iterator[Comparison]:
    def cost(name: str, members: int = 1, rollcalls: int = 1, windows: int = 1) -> Cost:
        parties = tuple(size * members for size in PARTIES)
        chamber = Scenario(parties=parties, rollcalls=100 * rollcalls, months=6 * windows)
        path = folder / f"{name}.parquet"
        simulate(chamber).votes.to_parquet(path)
        return hemicycle_cost("run", path, FEW_NULLS, "--out", folder / name)

    base = cost("base")
    yardstick = "450 members, 6 windows of 100 roll calls"
    for name in ("members", "rollcalls", "windows"):
        larger = cost(name, **{name: 10})
        work = f"Workflow, 10 times the {name.replace('rollcalls', 'roll calls')}"
        yield Comparison(work, larger.cpu_seconds, yardstick, base.cpu_seconds)
        yield Comparison("Its largest process", larger.peak_mb, "the same", base.peak_mb, unit="MB")


def _twenty_years(folder: Path) -> Iterator[Comparison]:
    votes = simulate(Scenario(parties=PARTIES, months=240, rollcalls=462)).votes
    path = folder / "votes.csv"
    earlier = votes["date"] < votes["date"].max()
    _append(votes[earlier], path)
    runs = {
        "default": (path, "--out", folder / "default"),
        "bare": (path, "--set=nulls.enabled=false", "--out", folder / "bare"),
    }
    full = {name: hemicycle_cost("run", *options) for name, options in runs.items()}
    _append(votes[~earlier], path)
    refresh = {name: hemicycle_cost("refresh", *options) for name, options in runs.items()}
    work = f"Largest process, {len(votes) / 1e6:.1f} million ballots, CSV to report"
    yield Comparison(work, full["default"].peak_mb, "the limit", 2000, 1, "MB")
    for name, work, target in (
        ("default", "Refresh of those 20 years after one more day", 1 / 0.15),
        ("bare", "The refresh with null bands off", None),
    ):
        part, whole = refresh[name], full[name]
        yield Comparison(work, part.cpu_seconds, "a full run", whole.cpu_seconds, target)
        yield Comparison(
            "The same (wall)", part.wall_seconds, "a full run", whole.wall_seconds, target
        )


def _append(votes: pd.DataFrame, path: Path) -> None:
    votes.to_csv(path, mode="a", header=not path.exists(), index=False)
