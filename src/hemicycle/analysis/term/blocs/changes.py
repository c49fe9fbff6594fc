"""The stage that lists what changed: blocs, complexity, and holes in the data."""

import pandas as pd

from hemicycle.analysis.settings import Analysis
from hemicycle.clustering.blocs.thresholds import LASTING

_SENTENCES = {
    "split": "{who} split from “{before}” and became a bloc of their own, “{after}”.",
    "merger": "The bloc “{before}”, of {n_members} members, became part of “{after}”.",
    "crossing": "{who} went over from “{before}” to “{after}”.",
}
_COLUMNS = [
    *("chamber", "term", "window_id", "window_start", "kind", "before", "after", "strength"),
    *("description", "date", "earliest", "latest", "position", "event", "n_members"),
]
_TYPES = {"position": "Int64", "n_members": "Int64", "strength": "float64"}
_TYPES |= dict.fromkeys(["kind", "before", "after", "description", "event"], "str")


def list_changes(
    settings: Analysis,
    *,
    windows: pd.DataFrame,
    rollcalls: pd.DataFrame,
    bloc_events: pd.DataFrame,
    complexity_changes: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    """Each change, at the first window that shows it."""
    events = bloc_events.rename(columns={"from_name": "before", "to_name": "after"})
    sentences = [_SENTENCES[row["event"]].format(**row) for row in events.to_dict("records")]
    levels = {key: complexity_changes[key].map("{:.2f}".format) for key in ("before", "after")}
    starts = windows[["chamber", "term", "window_id", "window_start"]]
    steps = complexity_changes.merge(starts)
    parts = [
        events.assign(kind="blocs", description=sentences).merge(starts),
        steps.assign(kind="complexity", date=steps["window_start"], **levels),
        _find_gaps(rollcalls, windows),
    ]
    table = pd.concat(parts)
    table["order"] = pd.Index(windows["window_id"]).get_indexer(table["window_id"])
    table = table.sort_values(["order", "date"], kind="stable", ignore_index=True)
    return {"changes": table.reindex(columns=_COLUMNS).astype(_TYPES)}


def _find_gaps(rollcalls: pd.DataFrame, windows: pd.DataFrame) -> pd.DataFrame:
    days = rollcalls[["chamber", "date"]].dropna().drop_duplicates().sort_values("date")
    days["earliest"] = days.groupby("chamber")["date"].shift()
    apart = pd.to_datetime(days["date"]) - pd.to_datetime(days["earliest"])
    gaps = days[apart > pd.Timedelta(days=LASTING)].merge(
        windows[["chamber", "term", "window_id", "window_start", "window_end"]]
    )
    gaps = gaps[gaps["window_end"] >= gaps["date"]].drop_duplicates(["chamber", "date"])
    sentences = [
        f"The data hold no roll call between {last:%Y-%m-%d} and {first:%Y-%m-%d}, "
        "so what changed in that time cannot be dated."
        for last, first in zip(gaps["earliest"], gaps["date"], strict=True)
    ]
    return gaps.assign(kind="gap", latest=gaps["date"], description=sentences)
