"""What a window's family says, and the table of complexity that gathers it."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.vectors import Window
from hemicycle.clustering.family import Family
from hemicycle.clustering.partitions import adjusted_rand_matrix


def describe_family(
    family: Family, window: Window, method: str, n_dichotomies: int
) -> dict[str, pd.DataFrame]:
    """The tables `scores`, `depths`, `families` and `comparison` for one window."""
    depths = np.arange(1, family.depths.max(initial=0) + 1)
    score = {
        "complexity": family.complexity(),
        "seed_error": family.seed_error(),
        "n_distinct": len(family.classifications),
        "n_generated": family.generated.size,
        "shallow": len(depths) < n_dichotomies,
        "reason": pd.array([None if len(depths) else "every member votes alike"], "str"),
    }
    by_depth = np.array([family.complexity(depth) for depth in depths])
    tables = {
        "scores": pd.DataFrame(score),
        "depths": pd.DataFrame({"depth": depths, "complexity": by_depth}),
        "families": _list_classifications(family),
        "comparison": _compare_runs(family, window.party_codes),
    }
    for table in tables.values():
        table.insert(0, "method", pd.array([method] * len(table), "str"))
    return tables


def restore_family(families: pd.DataFrame, runs: pd.DataFrame, n_members: int) -> Family:
    """The family back from one window's rows of the tables of these names."""
    classifications = np.array(families["labels"].tolist(), np.int32).reshape(-1, n_members)
    depths = runs.loc[runs["run"] == 0, "depth"].to_numpy(np.intp)
    generated = runs["classification"].to_numpy(np.intp).reshape(runs["run"].nunique(), len(depths))
    return Family(classifications, generated, depths)


def _list_classifications(family: Family) -> pd.DataFrame:
    sizes = [sorted(np.bincount(labels), reverse=True) for labels in family.classifications]
    return pd.DataFrame(
        {
            "classification": np.arange(len(sizes)),
            "count": family.counts,
            "n_classes": family.n_classes,
            "class_sizes": pd.array([" ".join(map(str, row)) for row in sizes], "str"),
            "labels": pd.Series(list(family.classifications.astype(np.int8)), dtype=object),
        }
    )


def list_runs(family: Family) -> pd.DataFrame:
    """Which classification each step of each run gave."""
    run, step = np.indices(family.generated.shape).reshape(2, -1)
    return pd.DataFrame(
        {"run": run, "depth": family.depths[step], "classification": family.generated.ravel()}
    )


def _compare_runs(family: Family, parties: NDArray[np.intp]) -> pd.DataFrame:
    """At each class count: how well runs agree with each other and with parties."""
    in_party = parties >= 0
    has_parties = parties.max() > 0
    rows = []
    for picks in family.essential.T:
        runs = family.classifications[picks]
        between = adjusted_rand_matrix(runs, runs)[np.triu_indices(len(runs), 1)]
        with_parties = np.nan
        if has_parties:
            with_parties = adjusted_rand_matrix(runs[:, in_party], parties[None, in_party]).mean()
        sizes = [np.bincount(labels) for labels in runs]
        largest, smallest = np.mean([(size.max(), size.min()) for size in sizes], axis=0)
        rows.append((between.mean() if between.size else np.nan, with_parties, largest, smallest))
    columns = ["ari_between_runs", "ari_with_parties", "largest_class", "smallest_class"]
    table = pd.DataFrame(rows, columns=columns, dtype=float)
    table.insert(0, "n_classes", np.arange(len(table)) + 2)
    return table
