"""Read dates however they are spelt, without ever guessing between day and month."""

import re
from collections.abc import Callable, Iterable
from datetime import date, datetime, timedelta

from hemicycle.errors import HemicycleError

_TIME = re.compile(
    r"(?:T|,? (?:at )?)\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?"
    r"(?:Z|UTC|GMT|[A-Z]{1,3}T)? ?(?:[+-]\d\d(?::?\d\d)?)?$",
    re.IGNORECASE,
)
_TIME_FORMAT = re.compile(r"(?:T|,? )%[HI]:%M.*$")
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\W+", re.IGNORECASE)
_MONTHS = (
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
)  # fmt: skip
_FORMATS = {"dmy": "%d{0}%m{0}%Y", "mdy": "%m{0}%d{0}%Y", "ymd": "%Y{0}%m{0}%d"}
_EXCEL_EPOCH = date(1899, 12, 30)
_YEARS = range(1600, 2200)


def without_time(text: str) -> str:
    """A date without its time of day. The local day stands, whatever the offset."""
    return _TIME.sub("", text) if ":" in text else text


def parse_dates(
    texts: Iterable[str], date_format: str | None, locate: Callable[[str], str]
) -> dict[str, date]:
    """The day that each text names. `locate` says where a text is, for messages."""
    readings = {text: _readings(without_time(text), date_format) for text in sorted(set(texts))}
    for text, days in readings.items():
        if not days:
            expected = f"in the format {date_format!r}" if date_format else "that can be read"
            raise HemicycleError(
                f"{locate(text)}: {text!r} is not a date {expected}. Write it like 2024-12-31, or "
                'set `date_format`, such as "%d %b %Y", or `excel` for day numbers like 45657.'
            )
    # One date such as 31/01 settles the order for all that are written with the same separator.
    orders: dict[str, set[str]] = {}
    for text, days in readings.items():
        if "" not in days:
            orders[_separator(text)] = orders.get(_separator(text), set(_FORMATS)) & set(days)
    parsed = {}
    for text, days in readings.items():
        possible = orders[_separator(text)] if "" not in days else {""}
        if len({days[order] for order in possible}) != 1:
            raise _unsettled(text, possible, locate(text))
        parsed[text] = days[min(possible)]
    return parsed


def is_date(text: str, date_format: str | None) -> bool:
    """Whether a text can be read as a date in any way."""
    return bool(_readings(without_time(text), date_format))


def _readings(text: str, date_format: str | None) -> dict[str, date]:
    """The days that a text may mean, by order of its numbers; "" if that is not in question."""
    if date_format:
        try:
            day = _by_format(text, date_format)
        except (ValueError, OverflowError, re.error):
            # Spreadsheets keep real dates among typed ones, and those arrive in ISO form.
            return _readings(text, None) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else {}
        return {"": day} if day.year in _YEARS else {}
    if compact := re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text):
        text = "-".join(compact.groups())
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", _WEEKDAY.sub("", text))
    pieces = re.findall(r"\d+|[^\W\d]+", text.lower())
    if len(pieces) != 3:
        return {}
    first, second, third = pieces
    if len(first) == 4 and first.isdigit():
        options = {"": (first, second, third)}
    elif first.isalpha():
        options = {"": (third, first, second)}
    elif second.isalpha():
        options = {"": (third, second, first)}
    else:
        options = {"dmy": (third, second, first), "mdy": (third, first, second)}
        if len(third) == len(first) == 2 and "-" in text:
            options["ymd"] = (first, second, third)
    return {order: found for order, parts in options.items() if (found := _day(*parts))}


def _by_format(text: str, date_format: str) -> date:
    if date_format == "excel":
        return _EXCEL_EPOCH + timedelta(days=int(float(text.replace(",", "."))))
    day = datetime.strptime(text, _TIME_FORMAT.sub("", date_format)).date()
    return day.replace(year=_full_year(day.year % 100)) if "%y" in date_format else day


def _full_year(two_digits: int) -> int:
    """The latest that is not in the future. By the usual rule, a vote of 1964 would be of 2064."""
    latest = date.today().year + 1  # Elsewhere, the new year may have begun.
    return latest - (latest - two_digits) % 100


def _day(year: str, month: str, day: str) -> date | None:
    named = [at for at, name in enumerate(_MONTHS, 1) if len(month) > 2 and name.startswith(month)]
    try:
        full_year = _full_year(int(year)) if len(year) == 2 else int(year)
        found = date(full_year, named[0] if named else int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return found if found.year in _YEARS else None


def _separator(text: str) -> str:
    return re.sub(r"\d", "", _WEEKDAY.sub("", text))[:1]


def _unsettled(text: str, orders: set[str], place: str) -> HemicycleError:
    cause = (
        f"{text!r} can be read with the day or the month first, and no other date settles it"
        if orders
        else f"of the dates written like {text!r}, some have the day first and some the month"
    )
    formats = [_FORMATS[order].format(_separator(text)) for order in sorted(orders or _FORMATS)]
    if not re.search(r"\d{4}", without_time(text)):
        formats = [option.replace("%Y", "%y") for option in formats]
    choice = " or ".join(f'"{option}"' for option in formats)
    remedy = f"Set `date_format` to {choice}" if orders else "Write them all like 2024-12-31"
    return HemicycleError(f"{place}: {cause}. {remedy}.")
