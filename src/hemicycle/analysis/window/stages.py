"""The stages that take one window at a time."""

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stage import MATRIX, Scope, Stage

_FAMILY = ("scores", "depths", "families", "comparison")
_ENSEMBLE = ("seed", "dissimilarity", "daa")
_SUBSAMPLES = (*_ENSEMBLE, "standardised", "absence_is_position")


def _count_variants(settings: Analysis) -> int:
    study = settings.robustness
    grid = len(study.n_dichotomies) * len(study.n_runs)
    return grid + len(study.n_paths) + len(study.n_neighbors) + len(study.dissimilarity)


WINDOW_STAGES = (
    Stage(
        "compute_dissimilarities",
        "window.dissimilarities:compare_members",
        Scope.WINDOW,
        writes=(MATRIX,),
        private=(MATRIX,),
        settings=("dissimilarity",),
    ),
    Stage(
        "run_daa",
        "window.ensembles:analyse_with_daa",
        Scope.WINDOW,
        reads=(MATRIX,),
        writes=(*_FAMILY, "runs", "window_members"),
        private=("scores", "runs"),
        settings=("seed", "daa"),
    ),
    Stage(
        "run_kmeans",
        "window.baseline:analyse_with_kmeans",
        Scope.WINDOW,
        writes=_FAMILY,
        private=("scores",),
        settings=("seed", "daa.n_dichotomies", "daa.n_runs"),
    ),
    Stage(
        "measure_instability",
        "window.instability:resample_window",
        Scope.WINDOW,
        reads=(MATRIX, "run_daa.families", "runs"),
        writes=("stability",),
        private=("stability",),
        settings=(*_ENSEMBLE, "blocs.n_resamples"),
        effort=lambda settings: 1 + 2 * settings.blocs.n_resamples / settings.daa.n_runs,
    ),
    Stage(
        "lay_out_graphs",
        "window.neighbourhood:lay_out_graph",
        Scope.WINDOW,
        reads=(MATRIX,),
        writes=("graph_members", "graph_edges"),
        parquet_only=("graph_members", "graph_edges"),
        settings=("daa.n_neighbors", "daa.connect"),
    ),
    Stage(
        "measure_cohesion",
        "window.yardsticks:measure_cohesion",
        Scope.WINDOW,
        writes=("cohesion", "yardsticks"),
    ),
    Stage(
        "find_cores",
        "window.cores:find_cores",
        Scope.WINDOW,
        writes=("cores", "core_members", "top_splits", "split_sides"),
        private=("top_splits", "split_sides"),
        settings=("levels",),
        switch="levels",
    ),
    Stage(
        "run_subsamples",
        "window.subsamples:run_subsamples",
        Scope.WINDOW,
        writes=("subsamples", "subsample_designs"),
        private=("subsample_designs",),
        settings=_SUBSAMPLES,
        effort=lambda settings: settings.standardised.n_draws,
    ),
    Stage(
        "draw_nulls",
        "window.nulls:draw_nulls",
        Scope.WINDOW,
        writes=("nulls",),
        settings=(*_SUBSAMPLES, "nulls"),
        switch="nulls",
        effort=lambda settings: 2 * settings.nulls.n_draws,
    ),
    Stage(
        "vary_settings",
        "window.robustness:vary_settings",
        Scope.WINDOW,
        writes=("robustness",),
        settings=(*_SUBSAMPLES, "robustness"),
        switch="robustness",
        effort=lambda settings: (2 + settings.standardised.n_draws) * _count_variants(settings),
    ),
)
