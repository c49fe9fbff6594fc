"""The stages that find the blocs and follow them."""

from hemicycle.analysis.stage import MATRIX, Scope, Stage

BLOC_STAGES = (
    Stage(
        "find_blocs",
        "term.blocs.finding:find_window_blocs",
        Scope.WINDOW,
        reads=(MATRIX, "run_daa.families", "run_daa.runs"),
        writes=("window_blocs", "window_divides"),
        private=("window_blocs", "window_divides"),
        settings=("seed", "dissimilarity", "daa", "blocs"),
    ),
    Stage(
        "trace_blocs",
        "term.blocs.history:trace_history",
        Scope.DATASET,
        reads=(
            *("windows", "members", "rollcalls"),
            *("window_blocs", "window_divides", "complexity_changes"),
        ),
        writes=(
            *("blocs", "bloc_summary", "bloc_parties", "bloc_flows"),
            *("movers", "divides", "changes"),
        ),
        settings=("blocs",),
    ),
)
