"""What happened in a term, in sentences that claim no more than its tables show."""

from hemicycle.report.content.findings.blocs import headline, tell_blocs
from hemicycle.report.content.findings.caveats import list_caveats
from hemicycle.report.content.findings.changes import tell_changes
from hemicycle.report.content.findings.coherence import describe_step, tell_coherence
from hemicycle.report.content.findings.finding import Finding
from hemicycle.report.content.findings.parties import tell_rebels, tell_winners
from hemicycle.report.content.findings.positions import tell_positions
from hemicycle.report.content.terms import TermResults

__all__ = [
    "Finding",
    "describe_step",
    "headline",
    "list_caveats",
    "list_findings",
    "tell_positions",
]


def list_findings(term: TermResults) -> list[Finding]:
    """An answer to each of a reader's first questions that the data can answer."""
    tellers = (tell_blocs, tell_changes, tell_rebels, tell_winners, tell_coherence)
    return [finding for tell in tellers if (finding := tell(term))]
