"""How the majority that a motion needs is written."""

import re
from typing import NamedTuple

BASES = ("", " of those present", " of members")
"""What a majority is a share of: yes and no votes, abstentions too, or absences too."""
FIXED = len(BASES)
"""The base of a number of yes votes that holds however many seats are vacant."""
_WRITTEN = re.compile(rf"(\d{{1,3}}) */ *(\d{{1,3}})({'|'.join(BASES)})")
_NUMBER = re.compile(r"at least ([1-9]\d{0,4})")


class Majority(NamedTuple):
    numerator: int
    denominator: int
    base: int
    """A position in `BASES`, or `FIXED`."""

    def __str__(self) -> str:
        if self.base == FIXED:
            return f"at least {self.numerator}"
        return f"{self.numerator}/{self.denominator}{BASES[self.base]}"


def parse_majority(text: str) -> Majority | None:
    """None if the text is no majority.

    Examples
    --------
    >>> [str(parse_majority(text)) for text in ("3 / 5 of Members", "At least 226", "3/2")]
    ['3/5 of members', 'at least 226', 'None']
    """
    if match := _NUMBER.fullmatch(text.strip().lower()):
        return Majority(int(match[1]), 1, FIXED)
    match = _WRITTEN.fullmatch(text.strip().lower())
    if not match or not 0 < int(match[1]) <= int(match[2]):
        return None
    return Majority(int(match[1]), int(match[2]), BASES.index(match[3]))
