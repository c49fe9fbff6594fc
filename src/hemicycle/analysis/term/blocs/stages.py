"""The stages that find the blocs and follow them."""

from hemicycle.analysis.stage import Scope, Stage

_OF_A_TERM = (
    *("window_blocs", "window_divides", "term_stretches", "term_spells"),
    *("term_wings", "term_defining", "term_moves", "term_events"),
)

BLOC_STAGES = (
    Stage(
        "find_blocs",
        "term.blocs.finding:find_blocs",
        Scope.TERM,
        writes=_OF_A_TERM,
        private=_OF_A_TERM,
        settings=("seed", "absence_is_position", "blocs.n_divides"),
    ),
    Stage(
        "trace_blocs",
        "term.blocs.tracing:trace_blocs",
        Scope.DATASET,
        reads=("windows", "members", *_OF_A_TERM),
        writes=(
            *("blocs", "bloc_summary", "bloc_parties", "bloc_flows", "divides", "movers"),
            *("term_blocs", "bloc_spells", "wings", "defining_rollcalls"),
            *("bloc_identities", "bloc_events"),
        ),
        private=("bloc_identities", "bloc_events"),
        settings=("blocs.names", "blocs.colours", "blocs.n_divides"),
    ),
    Stage(
        "list_changes",
        "term.blocs.changes:list_changes",
        Scope.DATASET,
        reads=("windows", "rollcalls", "bloc_events", "complexity_changes"),
        writes=("changes",),
    ),
)
