"""How other series move with complexity."""

import pandas as pd

from hemicycle.analysis.settings import Analysis


def correlate_yardsticks(
    settings: Analysis, *, yardsticks: pd.DataFrame, unsmoothed: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """In each chamber, each yardstick's correlation with the DAA's complexity."""
    names = [*yardsticks.columns.drop("window_id"), "n_rollcalls"]
    table = unsmoothed[unsmoothed["method"] == "daa"].merge(yardsticks)
    rows = [
        {"chamber": chamber, "yardstick": name}
        | _with_both_indices(windows, windows[name], windows[name])
        for chamber, windows in table.groupby("chamber")
        for name in names
    ]
    return {"correlations": pd.DataFrame(rows)}


def compare_variants(
    settings: Analysis, *, robustness: pd.DataFrame, unsmoothed: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """How well each variant's series agrees with the main one."""
    main = unsmoothed[unsmoothed["method"] == "daa"].set_index("window_id")
    rows = [
        {"variant": variant}
        | _with_both_indices(main, varied["complexity"], varied["standardised"])
        | {f"mean_{index}": varied[index].mean() for index in ("complexity", "standardised")}
        for variant, varied in robustness.set_index("window_id").groupby("variant", sort=False)
    ]
    return {"robustness_agreement": pd.DataFrame(rows)}


def _with_both_indices(
    windows: pd.DataFrame, for_raw: pd.Series, for_standardised: pd.Series
) -> dict[str, float]:
    sizes = windows["subsample_members"].where(windows["standardised"].notna())
    # Subsamples of another size are on another scale.
    comparable = windows["standardised"][sizes.isin(sizes.mode()[-1:])]
    standardised = correlate(for_standardised, comparable)
    return correlate(for_raw, windows["complexity"]) | {
        f"standardised_{name}": value for name, value in standardised.items()
    }


def correlate(first: pd.Series, second: pd.Series) -> dict[str, float]:
    """Over the windows that have both."""
    pair = pd.concat([first, second], axis=1).dropna().astype(float)
    kinds = ("spearman", "pearson")
    correlations = {kind: pair.corr(kind, min_periods=3).iloc[0, 1] for kind in kinds}
    return {"n_windows": len(pair), **correlations}
