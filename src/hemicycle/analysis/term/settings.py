"""The settings of what is computed for each term."""

from hemicycle.analysis.term.blocs.settings import BlocSettings
from hemicycle.section import Section


class TermStageSettings(Section):
    """The keys that these stages add to a config."""

    blocs: BlocSettings = BlocSettings()
