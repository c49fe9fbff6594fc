"""How other series move with complexity."""

import pandas as pd

from hemicycle.analysis.settings import Analysis


def correlate_yardsticks(
    settings: Analysis, *, yardsticks: pd.DataFrame, unsmoothed: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """In each chamber, each yardstick's correlation with the DAA's complexity."""
    measures = [*yardsticks.columns.drop("window_id"), "n_rollcalls"]
    table = unsmoothed[unsmoothed["method"] == "daa"].merge(yardsticks)
    by_chamber = {
        chamber: correlate(rows[measures].rename_axis(columns="yardstick"), rows["complexity"])
        for chamber, rows in table.groupby("chamber")
    }
    return {"correlations": pd.concat(by_chamber, names=["chamber"]).reset_index("chamber")}


def compare_variants(
    settings: Analysis, *, robustness: pd.DataFrame, unsmoothed: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """How well each variant's series agrees with the main one."""
    variants = robustness.pivot(index="window_id", columns="variant", values="complexity")
    variants = variants[robustness["variant"].unique()]
    main = unsmoothed[unsmoothed["method"] == "daa"].set_index("window_id")["complexity"]
    agreement = correlate(variants, main).assign(mean_complexity=variants.mean().to_numpy())
    return {"robustness_agreement": agreement}


def correlate(series: pd.DataFrame, reference: pd.Series) -> pd.DataFrame:
    """For each column, its correlations with `reference` over the windows that have both."""
    rows = []
    for name, values in series.items():
        pair = pd.concat([values, reference], axis=1).dropna().astype(float)
        correlations = (
            pair.corr(kind, min_periods=3).iloc[0, 1] for kind in ("spearman", "pearson")
        )
        rows.append((name, len(pair), *correlations))
    return pd.DataFrame(rows, columns=[series.columns.name, "n_windows", "spearman", "pearson"])
