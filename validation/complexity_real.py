"""Standardised complexity in real chambers: dealt at random, in halves, and in crises."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from hemicycle import load_source
from hemicycle.analysis.series.movement import SIGNIFICANCE
from hemicycle.clustering.seeds import derive_seed
from hemicycle.sources.checks.records import Records
from validation.complexity import analyse_series, count, cover, of_daa
from validation.printing import Row

INDICES = ("standardised", "complexity")


class Case(NamedTuple):
    path: str
    source: str
    reading: dict[str, Any]
    settings: dict[str, Any]


_PARLIAMENT = "howtheyvote/member_votes_2022_2025_for_against_only.csv.gz"
_SWEDEN = "riksdag/votering-201819-201920.rebuilt.csv.xz"
CASES = {
    "Senate 109": Case("senate109/senate109.csv.gz", "table", {}, {}),
    "House 114": Case("voteview", "voteview", {"chamber": "House", "congresses": 114}, {}),
    "Duma 6": Case("duma/duma6-poll.tar.xz", "duma", {}, {"absence_is_position": True}),
    "European Parliament 9": Case(_PARLIAMENT, "howtheyvote", {"end": "2024-06-30"}, {}),
    "Czechia": Case("psp", "psp", {}, {}),
    "Finland": Case("popolo", "popolo", {}, {"window": {"length": "6 months"}}),
    "Sweden": Case(_SWEDEN, "riksdag", {}, {}),
}
N_DEALS = {"Senate 109": 12, "House 114": 9, "Duma 6": 4, "European Parliament 9": 8}
"""Each chamber gets about 200 windows in all."""
EVENTS = {"Czechia": "1997-11-30", "Finland": "2011-06-22", "Sweden": "2019-01-11"}
"""The fall of Klaus's cabinet, the start of Katainen's, and the January agreement."""


@cache
def _read(data: Path, name: str) -> Records:
    case = CASES[name]
    return load_source(data / case.path, case.source, **case.reading)


def dealt(seed: int, data: Path) -> Iterator[Row]:
    """A term's roll calls dealt to its days at random, so that nothing changes but their number."""
    every = []
    for name, n_deals in N_DEALS.items():
        records, deals = _read(data, name), []
        for deal in range(n_deals):
            rng = np.random.default_rng(derive_seed(seed, name, deal))
            rollcalls = records.rollcalls.sample(frac=1, random_state=rng, ignore_index=True)
            rollcalls["date"] = records.rollcalls["date"]
            results = analyse_series(
                replace(records, rollcalls=rollcalls),
                int(rng.integers(2**31)),
                **CASES[name].settings,
            )
            fires = of_daa(results.terms)["change_p"].item() < SIGNIFICANCE
            verdicts = {"fires": fires, "steps": len(results.complexity_changes) > 0}
            deals.append(of_daa(results.complexity).assign(deal=f"{name} {deal}", **verdicts))
        windows = pd.concat(deals, ignore_index=True)
        every.append(windows.assign(covered=cover(windows)))
        yield _sum_up(name, every[-1])
    yield _sum_up("All", pd.concat(every, ignore_index=True))


def _sum_up(name: str, windows: pd.DataFrame) -> Row:
    deals = windows.groupby("deal")
    row: Row = {"Chamber": name}
    for index in INDICES:
        found = deals[index].corr(windows["n_rollcalls"], method="spearman")
        row[f"Spearman with size, {index}"] = f"{found.mean():+.2f} ± {found.sem():.2f}"
    return row | {
        "Test of change fires": count(deals["fires"].first()),
        "A step is found": count(deals["steps"].first()),
        "Covered": f"{windows['covered'].mean():.1%} of {len(windows)}",
    }


def halves(seed: int, data: Path) -> Iterator[Row]:
    """How far the series of one random half of the roll calls follows that of the other."""
    for name in [*N_DEALS, "Czechia"]:
        records, parts = _read(data, name), []
        rng = np.random.default_rng(derive_seed(seed, name, "halves"))
        side = rng.permutation(len(records.rollcalls)) % 2
        for half in (0, 1):
            part = replace(records, rollcalls=records.rollcalls[side == half])
            results = analyse_series(part, int(rng.integers(2**31)), **CASES[name].settings)
            parts.append(of_daa(results.complexity).set_index("window_id"))
        first, second = parts[0].align(parts[1], "inner")
        agreement = {f"Pearson, {index}": first[index].corr(second[index]) for index in INDICES}
        yield {"Chamber": name, "Windows": len(first), **agreement}


def events(seed: int, data: Path) -> Iterator[Row]:
    """What the series does around known upheavals. A bar stands before the first window after."""
    for name, day in EVENTS.items():
        results = analyse_series(_read(data, name), seed, **CASES[name].settings)
        windows, terms = of_daa(results.complexity), of_daa(results.terms)
        later = pd.to_datetime(windows["window_start"]) > day
        sides = windows[~later].tail(4), windows[later].head(4)
        steps = results.complexity_changes.itertuples()
        yield {
            "Chamber": f"{name}, {day}",
            "Around it": r" \| ".join(", ".join(map(_tell, side.itertuples())) for side in sides),
            "change_p": ", ".join(map("{:.3f}".format, terms["change_p"])),
            "Peaks": ", ".join(terms["peak_window"].dropna()),
            "Steps": "; ".join(f"{s.window_id}: {s.before:.2f} to {s.after:.2f}" for s in steps),
        }


def _tell(window: Any) -> str:
    margin = window.standardised_high - window.standardised
    return f"{window.window_start:%Y-%m} {window.standardised:.2f} ± {margin:.2f}"
