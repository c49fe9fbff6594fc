"""Simulated chambers far larger than usual: time, memory, and a refresh after one more day."""

from collections.abc import Iterator
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.commands import Cost, hemicycle_cost
from benchmarks.timing import Comparison
from hemicycle.simulation import Scenario, simulate

PARTIES = (238, 92, 64, 56)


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
        return hemicycle_cost("run", path, "--out", folder / name)

    base = cost("base")
    yardstick = "450 members, 6 windows of 100 roll calls"
    for name in ("members", "rollcalls", "windows"):
        larger = cost(name, **{name: 10})
        work = f"Workflow, 10 times the {name.replace('rollcalls', 'roll calls')}"
        yield Comparison(work, larger.cpu_seconds, yardstick, base.cpu_seconds)
        yield Comparison("Its largest process", larger.peak_mb, "the same", base.peak_mb, unit="MB")


def _twenty_years(folder: Path) -> Iterator[Comparison]:
    plan = Scenario(parties=PARTIES, start=date(2000, 1, 1), months=240, rollcalls=462)
    votes, path = simulate(plan).votes, folder / "votes.csv"
    earlier = votes["date"] < votes["date"].max()
    _append(votes[earlier], path)
    terms = ", ".join(f"{year}: {year}-01-01" for year in range(2000, 2020, 4))
    options = path, f"--set=terms={{{terms}}}", "--out", folder / "results"
    full = hemicycle_cost("run", *options)
    _append(votes[~earlier], path)
    refresh = hemicycle_cost("refresh", *options)
    work = f"Largest process, {len(votes) / 1e6:.1f} million ballots, CSV to report"
    yield Comparison(work, full.peak_mb, "the CSV file", path.stat().st_size / 1e6, "MB")
    work = "Refresh of those 20 years after one more day"
    yield Comparison(work, refresh.cpu_seconds, "a full run", full.cpu_seconds)
    yield Comparison("The same (wall)", refresh.wall_seconds, "a full run", full.wall_seconds)


def _append(votes: pd.DataFrame, path: Path) -> None:
    votes.to_csv(path, mode="a", header=not path.exists(), index=False)
