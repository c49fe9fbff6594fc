"""The stages that take a term's ballots together."""

from hemicycle.analysis.term.blocs.stages import BLOC_STAGES

TERM_STAGES = (*BLOC_STAGES,)
