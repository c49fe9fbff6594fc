"""The shape of a finding."""

from collections.abc import Iterable
from typing import NamedTuple


class Finding(NamedTuple):
    question: str
    section: str
    """Where the page shows more."""
    lead: str
    evidence: str = ""


def paragraph(sentences: Iterable[str]) -> str:
    """Those that are not empty."""
    return " ".join(filter(None, sentences))
