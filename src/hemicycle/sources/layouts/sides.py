"""Side tables: what is known of members and roll calls apart from the ballots."""

from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.filters import row_filters
from hemicycle.sources.checks.raw import ROLLCALL_ROLES, VOTER_ROLES, Raw
from hemicycle.sources.formats.block import columns_named, find_column
from hemicycle.sources.formats.cells import read_blocks
from hemicycle.sources.formats.files import File
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.layouts.roles import describe_rows, find_roles
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import some

_NOUNS = {"member": "member", "rollcall": "roll call"}


def read_side(
    files: Sequence[File], side: TableSpec, key: str, spec: LayoutSettings, quality: Quality
) -> pd.DataFrame:
    """A side table's roles and filter columns, indexed by file and row.

    It has the column `key` only if the table has ids.
    """
    inherited = {"encoding": spec.encoding} if side.encoding == "utf-8" and not side.path else {}
    side = side.model_copy(update=inherited)
    wanted = VOTER_ROLES if key == "member" else ROLLCALL_ROLES
    frames = []
    for block in read_blocks(files, side, quality):
        roles = find_roles(block, side, wanted)
        if key not in roles and key not in side.columns:
            for names in (spec.named(key), ["id"]):
                if names and all(columns_named(block, name) for name in names):
                    roles.setdefault(key, [find_column(block, name) for name in names])
        frame = describe_rows(block, roles, wanted)[[role for role in wanted if role in roles]]
        for rule in row_filters(spec):
            if columns_named(block, rule.column):
                frame[rule.column] = block.text(find_column(block, rule.column))
        frames.append(frame.set_axis([f"{block.place}, row {row}" for row in block.rows]))
    if not frames:
        raise HemicycleError(f"{some(file.place for file in files)} has no rows.")
    return pd.concat(frames).fillna("").astype("str")


def attach(raw: Raw, key: str, side: pd.DataFrame, quality: Quality) -> None:
    """Fill in what the ballots do not say of each member or roll call."""
    table, noun = raw.voters if key == "member" else raw.rollcalls, _NOUNS[key]
    side = _with_ids(side, table, key, key in raw.by_position)
    side = side[side[key] != ""]
    keys = [key]
    if side[key].duplicated().any():  # Numbers that restart are told apart by what else is known.
        shared = side.columns.intersection(table.columns).intersection(["chamber", "term", "date"])
        keys += [role for role in shared if (table[role] != "").all()]
    # What the ballots say stands: a blank party there is unknown, not the member's usual one.
    said = table.columns[(table != "").any()].difference([*keys, "name"])
    side = side.drop(columns=said, errors="ignore").drop_duplicates()
    side[key] = _as_in(table[key], side[key])
    ours, theirs = pd.MultiIndex.from_frame(table[keys]), pd.MultiIndex.from_frame(side[keys])
    used = theirs.isin(ours)
    if not used.any() and len(table):
        raise HemicycleError(
            f"No {noun} of the ballots ({some(table[key].unique(), 3)}) is in the table of {noun}s "
            f"({some(side[key].unique(), 3)}). Check that the two belong together, and that "
            f"`columns: {{{key}: NAME}}` names the id in each."
        )
    _check_unique(side[used], keys)
    if "date" in side and "date" not in keys:
        side["dated_in"] = side.index
    found = side[used].set_axis(theirs[used]).reindex(ours).fillna("").reset_index(drop=True)
    for name in found.columns.difference(keys):
        known = table.get(name, found[name])
        table[name] = known.where(known != "", found[name])
    detail = f"Listed in the table of {noun}s, but with no ballot in the files read"
    quality.note(f"{noun.capitalize()}s without ballots", len(theirs[~used].unique()), detail)
    if key == "member":
        unlisted = table[key][~ours.isin(theirs)].unique()
        quality.note("Members not listed", len(unlisted), "Not in the table of members", unlisted)


def _with_ids(side: pd.DataFrame, table: pd.DataFrame, key: str, by_position: bool) -> pd.DataFrame:
    if key in side:
        return side
    if not by_position and "name" in side and side["name"].isin(table[key]).any():
        return side.assign(member=side["name"])
    place = side.index[0].rpartition(",")[0]
    if not by_position:
        raise HemicycleError(
            f"{place} has no column of ids. Name it with `columns: {{{key}: NAME}}` in the "
            "settings of that side table."
        )
    if len(side) != table[key].nunique():
        raise HemicycleError(
            f"{place} has {len(side):,} rows and the ballots have {table[key].nunique():,} "
            f"{_NOUNS[key]}s. Without ids they are joined by position, so the two must agree."
        )
    return side.assign(**{key: table[key].unique()})


def _as_in(ours: pd.Series, theirs: pd.Series) -> pd.Series:
    """Respell ids whose leading zeros a spreadsheet has dropped from one of the two tables."""
    our_ids, their_ids = set(ours.tolist()), set(theirs.tolist())
    spellings = defaultdict(list)
    for text in filter(str.isdecimal, our_ids | their_ids):
        spellings[text.lstrip("0")].append(text)
    respelt = {
        old: new
        for pair in spellings.values()
        if len(pair) == 2
        for old, new in (pair, pair[::-1])
        if old not in our_ids and new not in their_ids
    }
    return theirs.map(lambda text: respelt.get(text, text)) if respelt else theirs


def _check_unique(side: pd.DataFrame, keys: list[str]) -> None:
    clashing = side[side.duplicated(keys, keep=False)]
    if clashing.empty:
        return
    key = keys[0]
    rows = clashing[(clashing[keys] == clashing[keys].iloc[0]).all(axis=1)]
    column = next(name for name in rows if rows[name].nunique() > 1)
    remedy = (
        "A party that changes belongs in the table of ballots."
        if column == "party"
        else "Give each its own id, or remove the wrong row. If the rows follow a wide table's "
        f"order, `columns: {{{key}: []}}` joins them by position."
    )
    raise HemicycleError(
        f"{'; '.join(rows.index[:5])}: {_NOUNS[key]} {rows[key].iloc[0]!r} is listed with more "
        f"than one {column} ({some(map(repr, rows[column].unique()))}). {remedy}"
    )
