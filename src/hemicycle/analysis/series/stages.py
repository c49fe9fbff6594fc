"""The stages that take a dataset's windows together."""

from hemicycle.analysis.stage import Scope, Stage

SERIES_STAGES = (
    Stage(
        "compute_complexity",
        "series.complexity:compute_complexity",
        Scope.DATASET,
        reads=(
            *("windows", "scores", "stability", "comparison"),
            *("subsamples", "subsample_designs", "nulls"),
        ),
        writes=("unsmoothed", "comparison_by_term"),
        private=("unsmoothed",),
    ),
    Stage(
        "smooth_complexity",
        "series.complexity:smooth_series",
        Scope.DATASET,
        reads=("unsmoothed",),
        writes=("complexity", "terms"),
        settings=("smoothing",),
    ),
    Stage(
        "find_steps",
        "series.changes:list_steps",
        Scope.DATASET,
        reads=("unsmoothed",),
        writes=("complexity_changes",),
        settings=("seed", "blocs.min_stay"),
    ),
    Stage(
        "correlate_yardsticks",
        "series.correlations:correlate_yardsticks",
        Scope.DATASET,
        reads=("yardsticks", "unsmoothed"),
        writes=("correlations",),
    ),
    Stage(
        "compare_splits",
        "series.splits:compare_splits",
        Scope.DATASET,
        reads=("top_splits", "split_sides", "window_blocs"),
        writes=("tree_splits",),
        switch="levels",
    ),
    Stage(
        "compare_variants",
        "series.correlations:compare_variants",
        Scope.DATASET,
        reads=("robustness", "unsmoothed"),
        writes=("robustness_agreement",),
        switch="robustness",
    ),
)
