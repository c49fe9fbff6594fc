"""Numbers, dates and lists as a reader would say them."""

from collections.abc import Iterable
from datetime import date, timedelta

import pandas as pd

UNAFFILIATED = "no party"
MIN_CONFIDENCE = 0.8
"""Below this, a member's place in a bloc is shown as doubtful."""

METHOD_NAMES = {"daa": "DAA", "kmeans": "K-means"}
NULL_NAMES = {"chamber": "Ballots shuffled among all", "party": "Shuffled within parties"}

_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_UNITS = {
    (7, "days"): "week",
    (1, "months"): "month",
    (3, "months"): "quarter",
    (12, "months"): "year",
    (1, "term"): "term",
}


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
    return "–" if pd.isna(value) else f"{value:.2f}".replace("-", "−")


def percent(share: float) -> str:
    """Never 100% for nearly all."""
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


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


def window_noun(length: tuple[int, str], step: tuple[int, str]) -> str:
    """What to call a window. Sliding ones overlap, so they cannot be counted as months."""
    return _UNITS.get(length, "window") if length == step else "window"


def shortened(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 1]}…"
