"""Numbers, dates and lists as a reader would say them."""

from collections.abc import Iterable
from datetime import date, timedelta

import pandas as pd

UNAFFILIATED = "No party"
IN_NO_BLOC = "In no bloc"
AXIS_NAMES = "First dimension", "Second dimension"
"""Never left and right, which votes cannot tell from government and opposition."""
METHOD_NAMES = {"daa": "DAA", "kmeans": "K-means"}
NULL_NAMES = {"chamber": "Ballots shuffled among all", "party": "Shuffled within parties"}

_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def counted(n: int, noun: str) -> str:
    """For example "one bloc" or "1,200 roll calls"."""
    return f"{spelled(n)} {noun}{'' if n == 1 else 's'}"


def spelled(n: int) -> str:
    return _WORDS[n] if n < len(_WORDS) else f"{n:,}"


def out_of(n: int, total: int, noun: str) -> str:
    """For example "12 of 17 months" or "all 17 months"."""
    if total == 1:
        return f"the one {noun}" if n else f"no {noun}"
    if n == total:
        return f"both {noun}s" if n == 2 else f"all {total:,} {noun}s"
    return f"{f'{n:,}' if n else 'none'} of {total:,} {noun}s"


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def decimal(value: float) -> str:
    return "–" if pd.isna(value) else f"{value:z.2f}".replace("-", "−")


def percent(share: float) -> str:
    """Never 100% for nearly all, nor 0% for nearly none.

    >>> [percent(share) for share in (0, 0.0001, 0.004, 0.456, 0.996, 0.9999, 1)]
    ['0%', 'under 0.1%', '0.4%', '46%', '99.6%', 'over 99.9%', '100%']
    """
    rest = min(share, 1 - share)
    if 0 < rest < 0.001:
        return "under 0.1%" if share < 0.5 else "over 99.9%"
    return f"{share:.1%}" if 0 < rest < 0.05 else f"{share:.0%}"


def interval(low: float, high: float) -> str:
    """With a third decimal if two would not tell the ends apart."""
    if decimal(low) == decimal(high) and low < high:
        return f"{low:.3f} to {high:.3f}"
    return f"{decimal(low)} to {decimal(high)}"


def quoted(name: str) -> str:
    """A bloc's or wing's name. The marks keep it from being taken for a party."""
    return f"“{name}”"


def party_name(label: str) -> str:
    """A bare code would be taken for a count."""
    return f"Party {label}" if label.isdecimal() else label


def opening(text: str) -> str:
    """As the start of a sentence. Unlike `str.capitalize`, it leaves names as they are."""
    return text[:1].upper() + text[1:]


def day(when: date) -> str:
    return f"{when.day} {when:%B %Y}"


def period(start: date, end: date) -> str:
    """As short as is exact: "2005", "March 2005", or a range of months or of days."""
    same_year = start.year == end.year
    same_month = same_year and start.month == end.month
    if start == end:
        return day(start)
    if start.day != 1 or (end + timedelta(days=1)).day != 1:
        shared = "" if same_month else f" {start:%b}" if same_year else f" {start:%b %Y}"
        return f"{start.day}{shared}–{end.day} {end:%b %Y}"
    if same_month:
        return f"{start:%B %Y}"
    if (start.month, end.month) == (1, 12):
        return str(start.year) if same_year else f"{start.year}–{end.year}"
    return f"{start:%b}–{end:%b %Y}" if same_year else f"{start:%b %Y}–{end:%b %Y}"


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"
