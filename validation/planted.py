"""Simulated chambers, in which the right answer is known."""

from collections import Counter
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import spearmanr

from hemicycle.clustering.partitions import adjusted_rand
from hemicycle.clustering.seeds import derive_seed
from hemicycle.simulation import Scenario
from validation.analysing import analyse_chamber
from validation.printing import Row, verdict

Parties = tuple[int, ...]

DESIGNS = [(55, 45), (44, 22, 13, 9, 7, 5), (250, 200), (200, 100, 60, 40, 30, 20)]
UNEQUAL = (238, 92, 64, 56)
WAVERING = (0, 0.1, 0.2, 0.3, 0.45, 0.6)
N_WINDOWS = 4
"""For each design and level. The months of one chamber have different roll calls."""


def _chamber(seed: int, parties: Parties, *purpose: str | int, **plan: Any) -> Scenario:
    own_seed = derive_seed(seed, str(parties), str(plan), *purpose).generate_state(1)[0]
    return Scenario(parties=parties, seed=own_seed, **plan)


def _label(parties: Parties) -> str:
    return "/".join(map(str, parties))


def _series(seed: int, parties: Parties, **plan: Any) -> pd.DataFrame:
    return analyse_chamber(_chamber(seed, parties, months=N_WINDOWS, **plan))[0]["complexity"]


def instability(seed: int) -> Iterator[Row]:
    """Instability as more members waver, and for noise."""
    for parties in DESIGNS:
        levels = [_series(seed, parties, wavering=share) for share in WAVERING]
        noise = _series(seed, parties, discipline=0.5)
        values = np.array([level["instability"] for level in levels])
        rising = spearmanr(WAVERING, values.mean(axis=1)).statistic
        singly = spearmanr(np.repeat(WAVERING, N_WINDOWS), values.ravel()).statistic
        cohesive, shapeless = values[0].max(), noise["instability"].min()
        yield {
            "Parties": _label(parties),
            "Mean at each share": ", ".join(f"{mean:.3f}" for mean in values.mean(axis=1)),
            "Spearman of means ≥ 0.9": f"{rising:.2f} {verdict(rising >= 0.9)}",
            "Of single windows": f"{singly:.2f}",
            "Highest if cohesive < 0.05": f"{cohesive:.3f} {verdict(cohesive < 0.05)}",
            "Lowest for noise > 0.7": f"{shapeless:.3f} {verdict(shapeless > 0.7)}",
            "Complexity: cohesive, most wavering, noise": ", ".join(
                f"{series['complexity'].mean():.2f}" for series in (levels[0], levels[-1], noise)
            ),
        }


def recovery(seed: int) -> Iterator[Row]:
    """Blocs against planted parties."""
    for discipline in (0.98, 0.9):
        for parties in [*DESIGNS, UNEQUAL]:
            tables, _ = analyse_chamber(_chamber(seed, parties, months=6, discipline=discipline))
            windows = tables["blocs"].groupby("window_id")
            scores = [adjusted_rand(seats["bloc"], seats["party"]) for _, seats in windows]
            strays = int((tables["bloc_summary"]["n_members"] == 1).sum())
            yield {
                "Parties": _label(parties),
                "Discipline": str(discipline),
                "Mean ARI": np.mean(scores),
                "Lowest ARI": min(scores),
                "One-member blocs": strays,
                "Mean ≥ 0.95, no strays": verdict(np.mean(scores) >= 0.95 and not strays),
            }


def histories(seed: int) -> Iterator[Row]:
    """Splits, false alarms and switchers."""
    total: Counter[str] = Counter()
    for parties in DESIGNS:
        counts: Counter[str] = Counter()
        for number in range(8 if sum(parties) <= 100 else 3):
            counts.update(_eventful(seed, parties, number) | _quiet(seed, parties, number))
        total.update(counts)
        yield _history_row(_label(parties), counts)
    row = _history_row("All", total)
    yield row
    met = [
        total["dated"] >= 0.9 * total["chambers"],
        total["alarmed"] <= 0.1 * total["chambers"],
        total["found"] >= 0.9 * total["switchers"],
        total["found"] >= 0.9 * total["named"],
    ]
    targets = ["≥ 90%", "≤ 10%", "≥ 90%", "≥ 90%"]
    verdicts = [f"{target} {verdict(ok)}" for target, ok in zip(targets, met, strict=True)]
    yield dict(zip(row, ["Target", *verdicts], strict=True))


def _history_row(label: str, counts: Counter[str]) -> Row:
    return {
        "Parties": label,
        "Splits dated within a window": f"{counts['dated']} of {counts['chambers']}",
        "Unchanging chambers with an alarm": f"{counts['alarmed']} of {counts['chambers']}",
        "Switchers named": f"{counts['found']} of {counts['switchers']}",
        "Named who are switchers": f"{counts['found']} of {counts['named']}",
    }


def _eventful(seed: int, parties: Parties, number: int) -> dict[str, int]:
    """A year with a split on any day from May to August, switchers and spells of absence."""
    rng = np.random.default_rng(derive_seed(seed, str(parties), "split", number))
    split = date(2020, 5, 1) + timedelta(days=int(rng.integers(123)))
    few = 4 if sum(parties) <= 100 else 10
    plan = {"months": 12, "split": split, "switchers": few, "absentees": few}
    tables, truth = analyse_chamber(_chamber(seed, parties, number, **plan))
    changes = tables["changes"].query("kind == 'blocs'")
    switchers = truth.loc[truth["role"] == "switcher", "member"]
    return {
        "chambers": 1,
        "dated": any(abs(start.month - split.month) <= 1 for start in changes["window_start"]),
        "switchers": len(switchers),
        "found": int(switchers.isin(tables["movers"]["member"]).sum()),
        "named": tables["movers"]["member"].nunique(),
    }


def _quiet(seed: int, parties: Parties, number: int) -> dict[str, int]:
    """A year in which nothing changes. A change of either kind, or a mover, is an alarm."""
    tables, _ = analyse_chamber(_chamber(seed, parties, number, months=12))
    return {"alarmed": len(tables["changes"]) + len(tables["movers"]) > 0}
