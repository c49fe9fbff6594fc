"""Standardised complexity in simulated chambers, in which the right answer is known."""

from collections.abc import Iterator
from datetime import date
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from hemicycle import analyse
from hemicycle.analysis.series.movement import SIGNIFICANCE
from hemicycle.clustering.seeds import derive_seed
from hemicycle.results import Results
from hemicycle.simulation import Scenario, simulate
from validation.printing import Row

SYSTEMS: dict[int, dict[int, tuple[int, ...]]] = {
    2: {100: (55, 45), 450: (250, 200)},
    6: {100: (44, 22, 13, 9, 7, 5), 450: (200, 100, 60, 40, 30, 20)},
}
"""The parties' sizes, by their number and the chamber's size."""
WAVERING = (0, 0.2, 0.4, 0.6, 0.8, 1)
N_STEPPING = 5
"""Chambers with a step, for each of the four designs."""


def analyse_series(data: Any, seed: int, **settings: Any) -> Results:
    """The series at its default settings, without the work that no study here looks at."""
    sparing = {"nulls": {"enabled": False}, "blocs": {"n_resamples": 1}}
    tables = ["complexity", "terms", "complexity_changes"]
    monthly = {"window": {"length": "1 month"}}
    return analyse(data, tables=tables, cores=1, seed=seed, **sparing | monthly | settings)


def of_daa(table: pd.DataFrame) -> pd.DataFrame:
    """The DAA's rows that have a standardised value."""
    return table[table["method"] == "daa"].dropna(subset="standardised")


def cover(windows: pd.DataFrame) -> pd.Series:
    """Whether each window's interval holds the long-run value, taken as the others' mean."""
    values = windows["standardised"]
    others = (values.sum() - values) / (len(values) - 1)
    return others.between(windows["standardised_low"], windows["standardised_high"])


def count(flags: Any) -> str:
    return f"{np.sum(flags)} of {len(flags)}"


def _sit(seed: int, number: int, plan: dict[str, Any], **settings: Any) -> Results:
    own_seed = int(derive_seed(seed, str(plan), number).generate_state(1)[0])
    return analyse_series(simulate(Scenario(seed=own_seed, **plan)).votes, own_seed, **settings)


def size(seed: int) -> Iterator[Row]:
    """The same unchanging politics, with 100 or 450 members and 20 or 200 roll calls a month."""
    for n_parties, designs in SYSTEMS.items():
        chambers, alarms = [], []
        for (seats, parties), rollcalls, number in product(designs.items(), (20, 200), range(2)):
            plan = {"parties": parties, "months": 12, "rollcalls": rollcalls, "wavering": 0.3}
            results = _sit(seed, number, plan)
            windows = of_daa(results.complexity)
            chambers.append(windows.assign(seats=seats, busy=rollcalls, covered=cover(windows)))
            alarms.append(of_daa(results.terms)["change_p"].item() < SIGNIFICANCE)
        windows = pd.concat(chambers)
        means = {
            f"{index}, {label}": ", ".join(map("{:.3f}".format, windows.groupby(by)[index].mean()))
            for index in ("standardised", "complexity")
            for by, label in (("seats", "100 and 450 members"), ("busy", "20 and 200 roll calls"))
        }
        honesty = {"Covered": count(windows["covered"]), "Test of change fires": count(alarms)}
        yield {"Parties": n_parties, **means, **honesty}


def wavering(seed: int) -> Iterator[Row]:
    """Both indices and instability, as more members waver, and where every vote is a toss."""
    for n_parties, designs in SYSTEMS.items():
        plans = [{"wavering": share} for share in WAVERING] + [{"discipline": 0.5}]
        means = []
        for plan in plans:
            chambers = [
                _sit(seed, number, {"parties": parties, "months": 3} | plan, blocs={}).complexity
                for parties, number in product(designs.values(), range(2))
            ]
            windows = of_daa(pd.concat(chambers))
            means.append(windows[["standardised", "complexity", "instability"]].mean())
        for measure, column in pd.DataFrame(means).items():
            *graded, noise = column
            yield {
                "Parties": n_parties,
                "Measure": measure,
                "From none to all wavering": " ".join(map("{:.2f}".format, graded)),
                "Spearman": pd.Series(graded).corr(pd.Series(WAVERING), "spearman"),
                "Rise": graded[-1] - graded[0],
                "Tosses": noise,
            }


def steps(seed: int) -> Iterator[Row]:
    """After 9 of 18 months, 60% of members begin to waver."""
    day = date(2020, 10, 1)
    near = {date(2020, month, 1) for month in (9, 10, 11)}
    for n_parties, designs in SYSTEMS.items():
        found, dated, in_range, n_steps = [], [], [], 0
        for parties, number in product(designs.values(), range(N_STEPPING)):
            plan = {"parties": parties, "months": 18, "wavering": 0.6, "wavering_from": day}
            changes = _sit(seed, number, plan).complexity_changes
            rises = changes[changes["after"] > changes["before"]]
            found.append(len(rises) > 0)
            dated.append(rises["window_start"].isin(near).any())
            in_range.append(any(rise.earliest <= day <= rise.latest for rise in rises.itertuples()))
            n_steps += len(changes)
        yield {
            "Parties": n_parties,
            "A rise is found": count(found),
            "Dated within one window": count(dated),
            "Within its range of doubt": count(in_range),
            "Other steps": n_steps - sum(found),
        }
