"""The stages that take a term's ballots together."""

from hemicycle.analysis.stage import Scope, Stage
from hemicycle.analysis.term.blocs.stages import BLOC_STAGES

_UNALIGNED = ("unaligned_positions", "unaligned_cutting_lines", "unaligned_position_fit")
_BLOC_PAIRS = ("window_bloc_pairs", "term_bloc_pairs")

TERM_STAGES = (
    *BLOC_STAGES,
    Stage(
        "find_rebels",
        "term.rebels:find_rebels",
        Scope.TERM,
        writes=(
            *("rebellions", "deviations", "loyalty", "party_loyalty"),
            *("party_votes", "outcomes", "delegations"),
        ),
        settings=("absence_is_position", "group_by"),
    ),
    Stage(
        "count_coalitions",
        "term.coalitions:count_coalitions",
        Scope.TERM,
        writes=(
            *("party_agreement", "coalitions", "party_wins"),
            *("term_party_agreement", "term_coalitions", "term_party_wins"),
        ),
        settings=("absence_is_position",),
    ),
    Stage(
        "compare_blocs",
        "term.bloc_agreement:compare_blocs",
        Scope.TERM,
        reads=("term_spells",),
        writes=_BLOC_PAIRS,
        private=_BLOC_PAIRS,
        settings=("absence_is_position",),
    ),
    Stage(
        "name_bloc_pairs",
        "term.bloc_agreement:name_bloc_pairs",
        Scope.DATASET,
        reads=(*_BLOC_PAIRS, "bloc_identities", "bloc_summary", "term_blocs"),
        writes=("bloc_agreement", "term_bloc_agreement"),
    ),
    Stage(
        "estimate_positions",
        "term.positions:estimate_positions",
        Scope.TERM,
        writes=(*_UNALIGNED, "polarisation"),
        private=_UNALIGNED,
        settings=("seed", "absence_is_position", "positions.min_votes"),
    ),
    Stage(
        "align_positions",
        "term.alignment:align_positions",
        Scope.DATASET,
        reads=_UNALIGNED,
        writes=("positions", "cutting_lines", "position_fit"),
        settings=("positions.right",),
    ),
)
