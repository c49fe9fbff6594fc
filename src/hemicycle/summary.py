"""A dataset's results in a few lines, for the end of a run and for a notebook."""

from collections.abc import Iterator, Mapping

import pandas as pd


def summarise(tables: Mapping[str, pd.DataFrame]) -> Iterator[str]:
    """What was analysed and found, and then every note that could change a conclusion."""
    if "windows" in tables:
        windows = tables["windows"]
        days = tables["rollcalls"]["date"].dropna()
        period = f", {days.min()} to {days.max()}" if len(days) else ""
        yield f"{windows['reason'].isna().sum()} of {len(windows)} windows usable{period}"
    if "complexity" in tables:
        values = tables["complexity"].query("method == 'daa'")["complexity"]
        yield f"complexity {values.mean():.2f} on average"
    if "important" in (quality := tables.get("quality", pd.DataFrame())):
        for note in quality[quality["important"]].to_dict("records"):
            yield f"note: {note['check']}: {note['count']:,}. {note['detail']}"
