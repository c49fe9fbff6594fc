"""From the ways in which roll calls are described to one dated, ordered list of them."""

from collections.abc import Mapping
from datetime import date, timedelta

import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.dates import is_date, parse_dates
from hemicycle.sources.checks.raw import ROLLCALL_ROLES, TOTALS, RawRecords, exclude
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import natural, unify_spelling

_IDENTITY = ["chamber", "term", "rollcall"]
_MISSING = ("na", "n/a", "nan", "null")
_SITTING = ["date", "rollcall"]


def date_rollcalls(
    raw: RawRecords, spec: CheckSettings, sizes: np.ndarray, quality: Quality
) -> None:
    """Give each description its `day` and term, and exclude those that are not wanted."""
    table = raw.rollcalls
    exclude(table, sizes == 0, "They list no members")
    for role in ("chamber", "term"):
        table[role] = unify_spelling(table[role])
    table["rollcall"] = table["rollcall"].mask(table["rollcall"].str.lower().isin(_MISSING), "")
    _fill_gaps(table, quality)
    _require(raw, "rollcall", "Fill it in on every row.")
    if raw.undated and (table["date"] == "").all():
        _leave_undated(table, spec, quality)
    else:
        _read_dates(raw, spec)


def _leave_undated(table: pd.DataFrame, spec: CheckSettings, quality: Quality) -> None:
    for setting in ("start", "end", "terms"):
        if getattr(spec, setting):
            raise HemicycleError(f"`{setting}` needs dates, and these roll calls have none.")
    table["day"] = 0
    count = len(table[table["excluded"] == ""].drop_duplicates(_IDENTITY))
    detail = "Their order in the file is taken for the order of time, and windows count roll calls"
    quality.note("Roll calls without dates", count, detail, important=True)


def _read_dates(raw: RawRecords, spec: CheckSettings) -> None:
    table = raw.rollcalls
    if len(table) and (table["date"] == "").all():
        _require(
            raw,
            "date",
            "Nor has any other. Name their column with `columns: {date: NAME}`, or say that "
            "there are no dates with `columns: {date: []}`.",
        )
    if spec.drop_undated:
        exclude(table, table["date"] == "", "They have no date")
        unreadable = [t for t in table["date"].unique() if not is_date(t, spec.date_format)]
        exclude(table, table["date"].isin(unreadable), "Their date cannot be read")
    _require(
        raw,
        "date",
        "Fill it in, here or in the table of roll calls; `drop_undated: true` skips it.",
    )
    live = table["excluded"] == ""
    days = table["day"] = _read_days(raw, spec, live)
    first, last = (spec.start or date.min).toordinal(), (spec.end or date.max).toordinal()
    exclude(table, ~days.between(first, last), "They are outside the dates asked for")
    tomorrow = date.today() + timedelta(days=1)  # It has begun somewhere.
    if len(future := table.index[(table["excluded"] == "") & (days > tomorrow.toordinal())]):
        raise HemicycleError(
            f"{_where_dated(raw, future[0])}: the date {table['date'][future[0]]!r} is in the "
            "future. Correct it or `date_format`, or set `end` to leave its roll call out."
        )
    table["date"] = _spelt(days)
    if spec.terms:
        table["term"] = terms_on(table["date"], spec.terms)


def readable_days(raw: RawRecords, spec: CheckSettings) -> pd.Series:
    """For readers: each description's day as ISO text, or "" if its date cannot be read."""
    texts = raw.rollcalls["date"]
    dated = texts.isin([text for text in texts.unique() if is_date(text, spec.date_format)])
    return _spelt(_read_days(raw, spec, dated))


def _spelt(days: pd.Series) -> pd.Series:
    spelt = {day: date.fromordinal(day).isoformat() if day else "" for day in days.unique()}
    return days.map(spelt).astype("str")


def _read_days(raw: RawRecords, spec: CheckSettings, which: pd.Series) -> pd.Series:
    """The ordinal day of the chosen descriptions, and 0 for the others."""
    texts = raw.rollcalls["date"][which]
    days = parse_dates(
        texts.unique(), spec.date_format, lambda text: _where_dated(raw, (texts == text).idxmax())
    )
    ordinals = texts.map({text: day.toordinal() for text, day in days.items()}).astype(int)
    return ordinals.reindex(raw.rollcalls.index, fill_value=0)


def _where_dated(raw: RawRecords, row: int) -> str:
    return raw.rollcalls.get("dated_in", {}).get(row) or raw.locate(rollcall=row)


def _fill_gaps(table: pd.DataFrame, quality: Quality) -> None:
    """Take a blank date, chamber or term from the roll call's other ballots, if those agree."""
    for role, shared in (("date", _IDENTITY), ("chamber", _SITTING), ("term", _SITTING)):
        blank = table[role] == ""
        if blank.any() and not blank.all():
            given = table[role].mask(blank).groupby([table[name] for name in shared])
            settled = blank & (given.transform("nunique") == 1) & (table["rollcall"] != "")
            table[role] = table[role].mask(settled, given.transform("first"))
            ids = table["rollcall"][settled].unique()
            detail = f"Roll calls in which ballots without a {role} took that of the others"
            quality.note("Gaps filled", len(ids), detail, ids)


def terms_on(days: pd.Series, first_days: Mapping[str, date | str]) -> np.ndarray:
    """The term that each day falls in, or "" before the first. As ISO text, days sort by time."""
    names = sorted(first_days, key=first_days.__getitem__)
    starts = [str(first_days[name]) for name in names]
    return np.array(["", *names])[np.searchsorted(starts, days.to_numpy(str), side="right")]


def list_rollcalls(
    raw: RawRecords, spec: CheckSettings, sizes: np.ndarray, quality: Quality
) -> tuple[pd.DataFrame, np.ndarray]:
    """The roll calls in their final order, and each description's position there, or -1.

    `day` is the ordinal date, and `chamber_term` a number for each term of each chamber.
    """
    table = raw.rollcalls
    live = table[table["excluded"] == ""].copy()
    _settle_days(raw, live, quality)
    groups = live.groupby([*_IDENTITY, "day"], sort=False)
    live["number"] = groups.ngroup()
    if spec.min_ballots:
        small = np.bincount(live["number"], sizes[live.index])[live["number"]] < spec.min_ballots
        reason = f"They list fewer than {spec.min_ballots} members"
        exclude(table, table.index.isin(live.index[small]), reason)
        live = live[~small]
    # Where descriptions differ, the choice must not depend on the order of the rows.
    rollcalls = live.sort_values(["title", *TOTALS]).drop_duplicates("number", keep="last")
    rollcalls["rollcall"] = _unique_ids(rollcalls)
    if rollcalls["day"].any():
        ids = map(natural, rollcalls["rollcall"].tolist())
        keys = list(zip(rollcalls["day"].tolist(), ids, strict=True))
        rollcalls = rollcalls.iloc[sorted(range(len(keys)), key=keys.__getitem__)]
    else:  # Each undated roll call counts as a day of its own.
        rollcalls = rollcalls.assign(day=rollcalls["number"] + 1).sort_values("day")
    rollcalls["chamber_term"] = rollcalls.groupby(["chamber", "term"]).ngroup()
    rank = np.full(len(table), -1)
    rank[live.index] = pd.Index(rollcalls["number"]).get_indexer(live["number"])
    return rollcalls[[*ROLLCALL_ROLES, "day", "chamber_term"]].reset_index(drop=True), rank


def _require(raw: RawRecords, role: str, remedy: str) -> None:
    table = raw.rollcalls
    if len(blank := table.index[(table["excluded"] == "") & (table[role] == "")]):
        name = table["rollcall"][blank[0]]
        what = f"roll call {name!r} has no date" if name else "the ballot has no roll call"
        raise HemicycleError(f"{raw.locate(rollcall=blank)}: {what}. {remedy}")


def _settle_days(raw: RawRecords, live: pd.DataFrame, quality: Quality) -> None:
    """An id with several dates is reused if members recur, and else is one roll call."""
    groups = live.groupby(_IDENTITY, sort=False)
    first, last = groups["day"].transform("min"), groups["day"].transform("max")
    if not (several := first < last).any():
        return
    group = groups.ngroup()[several]
    reused = group.isin(_groups_with_recurring_members(raw, group, live["day"]))
    quality.note(
        "Reused roll call ids",
        group[reused].nunique(),
        "Ids under which the same members voted on several days; each day is its own roll call",
    )
    single = reused.index[~reused]
    if len(apart := single[(last - first)[single] > 1]):
        clash = live.loc[group.index[group == group[apart[0]]]].drop_duplicates("day").head(3)
        places = "; ".join(
            f"{day} in {raw.locate(rollcall=at)}" for at, day in clash["date"].items()
        )
        raise HemicycleError(
            f"Roll call {clash['rollcall'].iloc[0]!r} has several dates: {places}. Correct the "
            "wrong one. If they are different roll calls, use `columns: {rollcall: [DATE, ID]}`."
        )
    quality.note(
        "Roll calls past midnight",
        group[single].nunique(),
        "Their ballots were cast on two days running, and the first is taken",
        live["rollcall"][single],
    )
    live.loc[single, "day"] = first[single]
    live.loc[single, "date"] = groups["date"].transform("min")[single]


def _groups_with_recurring_members(raw: RawRecords, group: pd.Series, day: pd.Series) -> np.ndarray:
    member = pd.factorize(raw.voters["member"])[0]
    everything = raw.rollcalls.index
    group_of = group.reindex(everything, fill_value=-1).to_numpy()
    day_of = day.reindex(everything, fill_value=0).to_numpy()
    undecided = np.ones(group.max() + 2, dtype=bool)
    undecided[-1] = False
    seen = pd.DataFrame({"group": [], "member": [], "day": []}, dtype=int)
    for rollcall, voter, _ in raw.batches():
        asked = undecided[group_of[rollcall]]
        rollcall, voter = rollcall[asked], voter[asked]
        new = {"group": group_of[rollcall], "member": member[voter], "day": day_of[rollcall]}
        seen = pd.concat([seen, pd.DataFrame(new)]).drop_duplicates()
        undecided[seen["group"][seen.duplicated(["group", "member"])]] = False
        seen = seen[undecided[seen["group"]]]
    return np.flatnonzero(~undecided[:-1])


def _unique_ids(rollcalls: pd.DataFrame) -> pd.Series:
    """The ids, prefixed if they repeat with as much as tells them apart."""
    scopes = (["chamber"], ["term"], ["chamber", "term"], ["date"], ["chamber", "term", "date"])
    ids = rollcalls["rollcall"]
    for scope in scopes:
        if ids.is_unique:
            return ids
        ids = rollcalls[scope[0]].str.cat(rollcalls[[*scope[1:], "rollcall"]], sep=":")
    return ids
