"""What a reader must know of the data before quoting anything."""

import re

import numpy as np

from hemicycle.report.content.chambers import ChamberResults
from hemicycle.report.content.timeline import LONG_PAUSE, in_days
from hemicycle.report.content.wording import listed

_MAX_EXAMPLES = 70
"""Longer lists of examples, in characters, are left for "Data and method"."""
_EXPLANATION = re.compile(r"(?:`[^`]*`|[^`])*?: ")
"""A note up to the colon before its examples. Quoted settings have colons of their own."""


def list_caveats(chamber: ChamberResults) -> list[str]:
    """Holes in the data, and the dataset's notes that could change a conclusion."""
    quality = chamber.results["quality"]
    notes = quality.loc[quality["important"], ["check", "count", "detail"]].itertuples(index=False)
    scope = "" if chamber.is_alone else ", in all chambers"
    caveats = [f"{check} ({count:,}{scope}). {_abridge(detail)}" for check, count, detail in notes]
    dates = chamber.rollcalls["date"].dropna().tolist()
    day = chamber.dates.name
    pauses = np.flatnonzero(np.diff(in_days(dates)) > LONG_PAUSE)
    if len(pauses):
        spans = (f"between {day(dates[i])} and {day(dates[i + 1])}" for i in pauses)
        caveats.insert(0, f"The data has no roll calls {listed(spans)}.")
    if (grouping := chamber.settings.group_by[0]) != "party":
        caveats.append(f"Members are grouped by {grouping}: where this page says party, read that.")
    return caveats


def _abridge(detail: str) -> str:
    if (match := _EXPLANATION.match(detail)) and len(detail) - match.end() > _MAX_EXAMPLES:
        return f"{match[0]}see “Data and method”."
    return detail
