"""Side tables: what is known of members and roll calls apart from the ballots."""

import re
from collections import defaultdict
from collections.abc import Sequence
from os.path import commonprefix

import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.filters import row_filters
from hemicycle.sources.checks.raw import ROLLCALL_ROLES, VOTER_ROLES, RawRecords
from hemicycle.sources.formats.block import Block, columns_named, find_column
from hemicycle.sources.formats.cells import read_blocks
from hemicycle.sources.formats.files import TABLES, File, FileFinder
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.layouts.attributes import (
    named_attributes,
    other_attributes,
    standardise,
    usual_attributes,
)
from hemicycle.sources.layouts.roles import (
    BALLOT_ROLES,
    Roles,
    adopt_dates,
    describe_rows,
    find_roles,
    free_columns,
    holds_dates,
    holds_ids,
)
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.spells import assign_parties
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import some

_NOUNS = {"member": "member", "rollcall": "roll call"}
_ROLES = {"member": (*VOTER_ROLES, "start", "end"), "rollcall": ROLLCALL_ROLES}


def side_files(finder: FileFinder, spec: LayoutSettings) -> dict[str, list[File]]:
    """The files of the side tables, by their key. Roll calls come first, as spells need dates."""
    found = {}
    for key, side in (("rollcall", spec.rollcalls), ("member", spec.members)):
        if side is None:
            continue
        if side.path or not side.files:  # With neither, it is another sheet of the same workbook.
            found[key] = list(
                finder.find(side.path or spec.path, side.files or spec.files or TABLES)
            )
        else:
            found[key] = finder.beside(spec.path, side.files)
        if not found[key]:
            raise HemicycleError(
                f"No file named like {' or '.join(side.files)} is in or beside "
                f"{spec.path or 'a frame'}. Put it there, or give the side table a `path`."
            )
    return found


def join_sides(
    raw: RawRecords, files: dict[str, list[File]], spec: LayoutSettings, quality: Quality
) -> None:
    """Read the side tables in `side_files`, and add what they say to the ballots."""
    for key in files:
        settings = (spec.members if key == "member" else spec.rollcalls) or TableSpec()
        is_undated = (raw.rollcalls["date"] == "").all() and "date" not in spec.columns
        seek_dates = key == "rollcall" and is_undated and "date" not in settings.columns
        side = read_side(files[key], settings, key, spec, quality, seek_dates)
        if key == "member" and _lists_spells(side, settings):
            side = _with_ids(side, raw.voters, key, by_position=False)
            side[key] = _as_in(raw.voters[key], side[key])
            spells = side.reindex(columns=["member", "party", "start", "end"], fill_value="")
            side = side.drop(columns=["party", "start", "end"], errors="ignore")
            attach(raw, key, side.drop_duplicates(key, keep="last"), quality)
            if (raw.voters["party"] == "").all():
                assign_parties(raw, spells, spec, quality)
        else:
            attach(raw, key, side, quality)


def _lists_spells(side: pd.DataFrame, settings: TableSpec) -> bool:
    """Beside one party for each member, dates are more likely those of the mandate."""
    if "party" not in side or not {"start", "end"} & set(side):
        return False
    person = side.get("member", side.get("name"))
    switches = person is not None and side["party"].groupby(person.array).nunique().max() > 1
    return bool(switches or settings.named("start") or settings.named("end"))


def read_side(
    files: Sequence[File],
    side: TableSpec,
    key: str,
    spec: LayoutSettings,
    quality: Quality,
    seek_dates: bool = False,
) -> pd.DataFrame:
    """A side table's roles and attributes, indexed by file and row.

    It has the column `key` only if the table has ids. A column that is there only for `keep` or
    `drop` has an underscore before its name. With `seek_dates`, their column may have any name.
    """
    inherited = {"encoding": spec.encoding} if side.encoding == "utf-8" and not side.path else {}
    side = side.model_copy(update=inherited)
    frames = []
    for block in read_blocks(files, side, quality):
        roles = _side_roles(block, side, key, spec)
        if seek_dates and "date" not in roles:
            free = free_columns(block, roles)
            dated = [at for at in free if holds_dates(block, at, spec.date_format)]
            roles |= adopt_dates(block, dated, quality)
        roles |= usual_attributes(block, side, roles, key) | named_attributes(block, side)
        if side.attributes is None:
            roles |= other_attributes(block, roles, key)
        frame = describe_rows(block, roles, list(roles))
        for rule in row_filters(spec):
            if rule.column not in frame and columns_named(block, rule.column):
                frame[f"_{rule.column}"] = block.text(find_column(block, rule.column))
        frames.append(frame.set_axis([f"{block.place}, row {row}" for row in block.rows]))
    if not frames:
        raise HemicycleError(f"{some(file.place for file in files)} has no rows.")
    return pd.concat(frames).fillna("").astype("str")


def _side_roles(block: Block, side: TableSpec, key: str, spec: LayoutSettings) -> Roles:
    roles = find_roles(block, side, _ROLES[key])
    roles = {role: positions for role, positions in roles.items() if role in _ROLES[key]}
    if key not in roles and key not in side.columns:
        for names in (spec.named(key), ["id"]):
            if names and all(columns_named(block, name) for name in names):
                roles.setdefault(key, [find_column(block, name) for name in names])
        if key not in roles and not block.header[0] and holds_ids(block, 0):
            roles[key] = [0]
    return roles


def attach(raw: RawRecords, key: str, side: pd.DataFrame, quality: Quality) -> None:
    """Fill in what the ballots do not say of each member or roll call, and set its attributes."""
    table, noun = raw.voters if key == "member" else raw.rollcalls, _NOUNS[key]
    side = _with_ids(side, table, key, key in raw.by_position)
    side = side[side[key] != ""]
    keys = [key]
    if side[key].duplicated().any():  # Numbers that restart are told apart by what else is known.
        shared = side.columns.intersection(table.columns).intersection(["chamber", "term", "date"])
        keys += [role for role in shared if (table[role] != "").all()]
    # What the ballots say stands: a blank party there is unknown, not the member's usual one.
    attributes = {name for name in side if name not in BALLOT_ROLES and not name.startswith("_")}
    said = table.columns[(table != "").any()].difference([*keys, "name", *attributes])
    side = side.drop(columns=said, errors="ignore").drop_duplicates()
    repeated = side.duplicated(side.columns.difference(list(attributes)))
    detail = f"Listed again in the table of {noun}s with other attributes; the first row is taken"
    quality.note("Attributes that differ", repeated.sum(), detail, side[key][repeated])
    side = side[~repeated]
    raw.attributes |= attributes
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
        known, given = table.get(name, found[name]), found[name]
        is_kept = given == "" if name in attributes else known != ""
        table[name] = known.where(is_kept, given)
    standardise(table, quality)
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
    """Respell ids that differ by a constant prefix, as V1 and 1 do, or by leading zeros."""
    our_ids, their_ids = set(ours.tolist()) - {""}, set(theirs.tolist()) - {""}
    if our_ids <= their_ids:
        return theirs
    our_prefix, their_prefix = _prefix(our_ids), _prefix(their_ids)
    # Two different prefixes, as in H1 and S1, may well stand for different things.
    if our_prefix != their_prefix and not (our_prefix and their_prefix) and not our_ids & their_ids:
        bare = _as_in(ours.str.removeprefix(our_prefix), theirs.str.removeprefix(their_prefix))
        return (our_prefix + bare).where((our_prefix + bare).isin(our_ids), theirs)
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


def _prefix(ids: set[str]) -> str:
    """What all ids begin with, up to a number or a mark such as a slash."""
    common = commonprefix(list(ids)).rstrip("0123456789")  # noqa: RUF071 (these are no paths)
    numbered = all(text[len(common) : len(common) + 1].isdecimal() for text in ids)
    return common if numbered else re.sub(r"[^\W_]+$", "", common)


def _check_unique(side: pd.DataFrame, keys: list[str]) -> None:
    clashing = side[side.duplicated(keys, keep=False)]
    if clashing.empty:
        return
    key = keys[0]
    rows = clashing[(clashing[keys] == clashing[keys].iloc[0]).all(axis=1)]
    column = next(name for name in rows if rows[name].nunique() > 1)
    remedy = (
        "For parties that change, give each row its dates, in columns `start` and `end`."
        if column == "party"
        else "Give each its own id, or remove the wrong row. If the rows follow a wide table's "
        f"order, `columns: {{{key}: []}}` joins them by position."
    )
    raise HemicycleError(
        f"{'; '.join(rows.index[:5])}: {_NOUNS[key]} {rows[key].iloc[0]!r} is listed with more "
        f"than one {column} ({some(map(repr, rows[column].unique()))}). {remedy}"
    )
