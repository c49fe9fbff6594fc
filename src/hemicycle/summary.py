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
    if len(blocs := tables.get("term_blocs", pd.DataFrame())):
        yield from _latest_blocs(blocs)
    if "standardised" in (complexity := tables.get("complexity", pd.DataFrame())):
        valued = complexity[complexity["method"] == "daa"].dropna(subset="standardised")
        for chamber, values in valued.groupby("chamber", sort=False)["standardised"]:
            yield f"standardised complexity{_of(chamber)}: {values.mean():.2f} on average"
    if "important" in (quality := tables.get("quality", pd.DataFrame())):
        for note in quality[quality["important"]].to_dict("records"):
            yield f"note: {note['check']}: {note['count']:,}. {note['detail']}"


def _latest_blocs(term_blocs: pd.DataFrame) -> Iterator[str]:
    for chamber, blocs in term_blocs.groupby("chamber", sort=False):
        latest = blocs[blocs["term"] == blocs["term"].iloc[-1]]
        latest = latest[latest["last_rollcall"] == latest["last_rollcall"].max()]
        names = "; ".join(latest.sort_values("n_members", ascending=False)["bloc_name"])
        yield f"latest blocs{_of(chamber)}: {names}"


def _of(chamber: object) -> str:
    return f" ({chamber})" if chamber else ""
