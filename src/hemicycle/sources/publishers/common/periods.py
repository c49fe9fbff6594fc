"""The periods, such as congresses or years, by which a publisher cuts its data into files."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from hemicycle.errors import HemicycleError

_RANGE = re.compile(r"(\d{1,4}) *[-–] *(\d{0,4})")


def _expand_ranges(value: Any) -> list[Any]:
    """An open range stays as it is written, since its end moves with the calendar."""
    periods: list[Any] = []
    for item in value if isinstance(value, list | tuple) else [] if value is None else [value]:
        if not (ends := _RANGE.fullmatch(str(item))):
            if not str(item).isdecimal() or not int(item):
                raise ValueError(f"{item!r} is not a number, or a range such as 107-110 or 119-")
            periods.append(int(item))
        elif ends[2]:
            first, last = sorted(map(int, ends.groups()))
            periods.extend(range(first, last + 1))
        else:
            periods.append(f"{int(ends[1])}-")
    return periods


Periods = Annotated[
    list[Annotated[int, Field(gt=0)] | str],
    BeforeValidator(_expand_ranges, int | str | list[int | str]),
]


class Calendar(NamedTuple):
    """Which periods a publisher has files for."""

    setting: str
    """The setting that chooses among them."""
    default: Sequence[int | str] = ()
    """Those to fetch when it is not set."""
    of_year: Callable[[int], int] = int
    """The last period to begin by the end of a year."""
    elections: Sequence[int] = ()
    """If only years of elections begin a period, the known ones. Any later year may be the next."""

    def expand(self, periods: Sequence[int | str]) -> list[int]:
        """The periods to fetch, with open ranges carried up to today.

        Examples
        --------
        >>> Calendar("years", elections=(2010, 2015, 2017)).expand([2013, 2014, 2015, 2016, 2017])
        [2015, 2017]
        """
        asked: set[int] = set()
        for period in periods or self.default:
            first = int(str(period).rstrip("-"))
            asked.update([first], range(first, self._newest + 1) if isinstance(period, str) else ())
        if self.elections:
            asked -= set(range(min(self.elections), max(self.elections))) - set(self.elections)
        if self.elections and not asked:
            years = ", ".join(map(str, self.elections))
            raise HemicycleError(f"`{self.setting}` names no year of an election: {years}.")
        return sorted(asked)

    def may_be_missing(self, period: int) -> bool:
        """Whether nothing may have been published for a period yet."""
        return period > max(self.elections) if self.elections else period >= self._newest

    @property
    def _newest(self) -> int:
        return self.of_year(date.today().year)
