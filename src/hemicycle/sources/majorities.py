"""How the majority that a motion needs is written."""

import re
from typing import NamedTuple

BASES = ("", " of those present", " of members")
"""What a majority is a share of: yes and no votes, abstentions too, or absences too."""
_WRITTEN = re.compile(rf"(\d{{1,3}}) */ *(\d{{1,3}})({'|'.join(BASES)})")


class Majority(NamedTuple):
    numerator: int
    denominator: int
    base: int
    """A position in `BASES`."""

    def __str__(self) -> str:
        return f"{self.numerator}/{self.denominator}{BASES[self.base]}"


def parse_majority(text: str) -> Majority | None:
    """None if the text is no majority.

    Examples
    --------
    >>> [str(parse_majority(text)) for text in ("3 / 5 of Members", "3/2")]
    ['3/5 of members', 'None']
    """
    match = _WRITTEN.fullmatch(text.strip().lower())
    if not match or not 0 < int(match[1]) <= int(match[2]):
        return None
    return Majority(int(match[1]), int(match[2]), BASES.index(match[3]))
