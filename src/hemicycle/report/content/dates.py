"""Dates, told no more exactly than the source knows them."""

from calendar import monthrange
from datetime import date

import pandas as pd

from hemicycle.report.content.wording import day, period


class Dates:
    """Writes a chamber's dates. In some months, the source may not know the day."""

    def __init__(self, rollcalls: pd.DataFrame) -> None:
        rollcalls = rollcalls.reindex(columns=["date", "date_precision"])
        rough = rollcalls.loc[rollcalls["date_precision"] == "month", "date"]
        self._rough_months = {when.replace(day=1) for when in rough}

    def name(self, when: date) -> str:
        """As in "5 June 2001", or "June 2001" if the day is not known."""
        return f"{when:%B %Y}" if when.replace(day=1) in self._rough_months else day(when)

    def name_period(self, start: date, end: date) -> str:
        if self._rough_months & {start, end}:
            start, end = start.replace(day=1), end.replace(day=monthrange(end.year, end.month)[1])
        return period(start, end)

    def tell(self, earliest: date, latest: date) -> str:
        """As in "on 5 June 2001", "in June 2001", or "between" two dates."""
        first, last = self.name(earliest), self.name(latest)
        if first != last:
            return f"between {first} and {last}"
        return f"{'on' if first[0].isdigit() else 'in'} {first}"

    def write(self, dates: pd.Series) -> pd.Series:
        """As in "2001-06-05", or "2001-06" if the day is not known."""
        texts = dates.astype("str").str[:10]
        months = texts.str[:7]
        return texts.mask(months.isin({f"{when:%Y-%m}" for when in self._rough_months}), months)
