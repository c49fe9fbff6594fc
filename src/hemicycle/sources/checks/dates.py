"""Read dates however they are spelt, without ever guessing between day, month and year."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta
from functools import lru_cache

from hemicycle.errors import HemicycleError

_TIME = re.compile(
    r"(?:T|,? (?:at )?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?"
    r"(?:Z|UTC|GMT|[A-Z]{1,3}T)? ?(?:[+-]\d\d(?::?\d\d)?)?$",
    re.IGNORECASE,
)
_TIME_FORMAT = re.compile(r"(?:T|,? )%[HI]:%M.*$")
# Weekdays, the endings of ordinals, and the one usual abbreviation with a fourth letter.
_ORNAMENTS = re.compile(
    r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+|(?<=\d)(?:st|nd|rd|th)\b|(?<=sep)t\b", re.IGNORECASE
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_ORDERS = ("dmy", "mdy", "ymd")
_EXCEL_EPOCH = date(1899, 12, 30)
_FIRST_YEAR = 1600

Locate = Callable[[str], str]
"""Says where a text is, for messages."""


def without_time(text: str) -> str:
    """A date without its time of day. The local day stands, whatever the offset."""
    return _TIME.sub("", text) if ":" in text else text


def is_date(text: str, date_format: str | None) -> bool:
    """Whether a text can be read as a date in any way."""
    return bool(_readings(text, date_format))


def parse_dates(texts: Iterable[str], date_format: str | None, locate: Locate) -> dict[str, date]:
    """The day that each text names. Texts of one style are read in one order.

    Examples
    --------
    >>> parse_dates(["01/02/2024", "31/01/2024"], None, str)["01/02/2024"]
    datetime.date(2024, 2, 1)
    """
    styles: dict[str, dict[str, dict[str, date]]] = defaultdict(dict)
    for text in sorted(set(texts)):
        if not (readings := _readings(text, date_format)):
            expected = f"in the format {date_format!r}" if date_format else "that can be read"
            raise HemicycleError(
                f"{locate(text)}: {text!r} is not a date {expected}. Write it like 2024-12-31, or "
                'set `date_format`, such as "%d %b %Y", or `excel` for day numbers like 45657. '
                "`drop_undated: true` skips its roll call."
            )
        styles["" if "" in readings else _separator(text)][text] = readings
    days: dict[str, date] = {}
    for readings_of in styles.values():
        order = _settle_order(readings_of, locate)
        days |= {text: readings[order] for text, readings in readings_of.items()}
    _check_not_half_converted(days, locate)
    return days


@lru_cache(maxsize=1 << 16)
def _readings(text: str, date_format: str | None) -> dict[str, date]:
    """The days that a text may mean, by the order of its parts; "" if that is not in question."""
    text = without_time(text)
    if date_format and (day := _read(text, _TIME_FORMAT.sub("", date_format))):
        return {"": day}
    if date_format and not _ISO.fullmatch(text):  # A spreadsheet's real dates arrive as ISO.
        return {}
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", _ORNAMENTS.sub("", text))
    parts = re.findall(r"\d+|[^\W\d]+", text)
    if len(parts) != 3:
        return {}
    year_leads, in_figures = len(parts[0]) == 4 and parts[0].isdigit(), "".join(parts).isdigit()
    orders = ["ymd"] if year_leads else _ORDERS if in_figures else ["dmy", "mdy"]
    return {
        order if orders is _ORDERS else "": day
        for order in orders
        if (day := _read(" ".join(parts), " ".join(map(_directive, order, parts))))
    }


def _directive(field: str, part: str) -> str:
    if field == "m" and part.isalpha():
        return "%b" if len(part) == 3 else "%B"
    return "%Y" if field == "y" and len(part) == 4 else f"%{field}"


def _read(text: str, date_format: str) -> date | None:
    try:
        if date_format == "excel":
            return _EXCEL_EPOCH + timedelta(days=int(float(text.replace(",", "."))))
        day = datetime.strptime(text, date_format).date()
        if "%y" in date_format:  # By the usual rule, a vote of 1964 would be of 2064.
            latest = date.today().year + 1
            day = day.replace(year=latest - (latest - day.year) % 100)
    except (ValueError, OverflowError, re.error):
        return None
    return day if day.year >= _FIRST_YEAR else None


def _separator(text: str) -> str:
    return re.sub(r"\d", "", _ORNAMENTS.sub("", text))[:1]


def _settle_order(readings_of: dict[str, dict[str, date]], locate: Locate) -> str:
    """The one order in which all the texts are dates, as one 31/01 settles it for the rest."""
    orders = sorted(set.intersection(*map(set, readings_of.values())))
    days = {order: [readings[order] for readings in readings_of.values()] for order in orders}
    spans = {order: max(days[order]) - min(days[order]) for order in orders}
    # Any day of the month passes for a year, but then a few weeks' dates scatter over decades.
    if "ymd" in orders and spans["ymd"] > 2 * min(spans.values()):
        orders.remove("ymd")
    if not orders:
        text = min(readings_of, key=lambda text: len(readings_of[text]))
        raise HemicycleError(
            f"{locate(text)}: of the dates written like {text!r}, some have the day first and "
            "some the month. Write them all like 2024-12-31."
        )
    for text, readings in readings_of.items():
        if len(rivals := {readings[order] for order in orders}) > 1:
            parts = re.findall(r"\d+", text)
            formats = (_separator(text).join(map(_directive, order, parts)) for order in orders)
            choice = " or ".join(f'"{option}"' for option in formats)
            raise HemicycleError(
                f"{locate(text)}: {text!r} can be {' or '.join(map(str, sorted(rivals)))}, and no "
                f"other date settles it. Set `date_format` to {choice}."
            )
    return orders[0]


def _check_not_half_converted(days: dict[str, date], locate: Locate) -> None:
    """A spreadsheet that expects the other order converts days up to 12, wrongly, and no others."""
    converted = {text: day for text, day in days.items() if _ISO.fullmatch(without_time(text))}
    typed = {text: day for text, day in days.items() if re.match(r"\d\d?\W\d\d?\W\d", text)}
    swappable = [text for text, day in converted.items() if day.day != day.month]
    if not (typed and swappable):
        return
    if max(day.day for day in converted.values()) <= 12 < min(day.day for day in typed.values()):
        raise HemicycleError(
            f"{locate(swappable[0])}: the day and month of {converted[swappable[0]]} may be "
            "swapped. Only days up to the 12th are stored as dates, and later ones are text such "
            f"as {min(typed)!r}, as happens when a spreadsheet expects the other order. Use the "
            "file as it was before it was opened, or write all dates like 2024-12-31."
        )
