"""Blocs in simulated chambers, in which the right answer is known."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

import numpy as np
import pandas as pd

from hemicycle import analyse
from hemicycle.clustering.partitions import adjusted_rand
from hemicycle.clustering.seeds import derive_seed
from hemicycle.results import Results
from hemicycle.simulation import Scenario, simulate
from validation.printing import Row

Parties = tuple[int, ...]

DESIGNS = [(55, 45), (44, 22, 13, 9, 7, 5), (250, 200), (200, 100, 60, 40, 30, 20)]
COUNCILS = [(5, 4), (3, 3, 3), (6, 4, 2), (3, 3, 3, 3), (7, 5, 3)]
DISCIPLINES = (0.98, 0.9)
N_CHAMBERS = 3
"""For each design and discipline."""


def histories(seed: int) -> Iterator[Row]:
    """Switchers, splits and mergers; and false alarms."""
    for discipline in DISCIPLINES:
        counts: Counter[str] = Counter()
        for parties in DESIGNS:
            for number in range(N_CHAMBERS):
                plan = {"parties": parties, "discipline": discipline}
                rng = np.random.default_rng(derive_seed(seed, str(plan), number))
                counts.update(_eventful(rng, plan))
                results, _ = _analyse(rng, **plan, wavering=0.1 * number, absentees=4)
                counts.update(quiet=1, calm=results.movers.empty and results.bloc_events.empty)
        ratios = {
            "Switchers found": ("found", "switchers"),
            "Movers who are switchers": ("found", "movers"),
            "Dated within three sitting days": ("dated", "found"),
            "Within their range of doubt": ("in range", "found"),
            "Splits and mergers found": ("real", "planted"),
            "Events that are real": ("real", "events"),
            "Unchanging chambers without news": ("calm", "quiet"),
        }
        yield {"Discipline": str(discipline)} | _tell(counts, ratios)


def recovery(seed: int) -> Iterator[Row]:
    """Small wings, uniform parties and small chambers."""
    for discipline in DISCIPLINES:
        counts: Counter[str] = Counter()
        rng = np.random.default_rng(derive_seed(seed, "recovery", str(discipline)))
        for parties in DESIGNS[2:] * 5:
            results, truth = _analyse(rng, parties=parties, discipline=discipline, wing=5)
            planted = set(truth.loc[truth["role"] == "wing", "member"])
            wings = results.bloc_spells.dropna(subset="wing").groupby("wing")["member"].agg(set)
            counts.update(wings=1, found=planted in wings.tolist())
            uniform = results.term_blocs.query("bloc_name != 'Party 1'")["bloc"]
            counts.update(uniform=len(uniform), whole=(~uniform.isin(results.wings["bloc"])).sum())
        for parties in COUNCILS * 4:
            results, truth = _analyse(rng, parties=parties, discipline=discipline, rollcalls=10)
            spells = results.bloc_spells
            exact = adjusted_rand(spells["bloc"].fillna(-1), spells["party"]) == 1
            counts.update(councils=1, exact=exact and spells["bloc"].notna().all())
        ratios = {
            "Wings of 5 in 450 found exactly": ("found", "wings"),
            "Uniform parties without a wing": ("whole", "uniform"),
            "Chambers of 9 to 15 found exactly": ("exact", "councils"),
        }
        yield {"Discipline": str(discipline)} | _tell(counts, ratios)


def _analyse(rng: np.random.Generator, **plan: Any) -> tuple[Results, pd.DataFrame]:
    votes, truth = simulate(Scenario(months=12, seed=int(rng.integers(2**31)), **plan))
    return analyse(votes, tables=_TABLES, cores=1, window={"length": "term"}), truth


_TABLES = ["movers", "bloc_events", "bloc_spells", "term_blocs", "wings"]


def _eventful(rng: np.random.Generator, plan: dict[str, Any]) -> dict[str, int]:
    """A year with switchers, spells of absence, a split and, among many parties, a merger."""
    split, merger = (date(2020, 4, 1) + timedelta(int(day)) for day in rng.integers(183, size=2))
    planted = {"split": split} | ({"merger": merger} if len(plan["parties"]) > 2 else {})
    few = 4 if sum(plan["parties"]) <= 100 else 10
    results, truth = _analyse(rng, **plan, **planted, switchers=few, absentees=few)
    switchers = truth.query("role == 'switcher'")
    if "merger" in planted:  # Between the two that merge, a switch may change no ballot.
        pair = sorted(truth["party"].unique())[-2:]
        unseen = switchers[switchers["party"].isin(pair) & switchers["follows"].isin(pair)]
        switchers = switchers.drop(unseen.index)
    else:
        unseen = switchers[:0]
    movers = results.movers[~results.movers["member"].isin(unseen["member"])]
    found = movers.drop_duplicates("member").merge(switchers)
    sittings = np.unique(results.rollcalls["date"].to_numpy("datetime64[D]"))
    true, dated, earliest, latest = (
        np.searchsorted(sittings, found[column].to_numpy("datetime64[D]"))
        for column in ("since", "date", "earliest", "latest")
    )
    events = results.bloc_events
    return {
        "switchers": len(switchers),
        "movers": len(movers),
        "found": len(found),
        "dated": int((abs(dated - true) <= 3).sum()),
        "in range": int(((earliest <= true) & (true <= latest)).sum()),
        "planted": len(planted),
        "events": len(events),
        "real": sum(
            any(abs((at - day).days) <= 14 for at in events.loc[events["event"] == kind, "date"])
            for kind, day in planted.items()
        ),
    }


def _tell(counts: Counter[str], ratios: dict[str, tuple[str, str]]) -> Row:
    return {name: f"{counts[part]} of {counts[whole]}" for name, (part, whole) in ratios.items()}
