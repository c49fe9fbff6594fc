"""The general reader: long or wide tables, with side tables of members and roll calls."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby

import numpy as np
from tqdm import tqdm

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import ROLLCALL_ROLES, VOTER_ROLES, Part, Raw
from hemicycle.sources.formats.block import (
    Block,
    columns_named,
    distinct,
    find_column,
    list_columns,
)
from hemicycle.sources.formats.cells import read_blocks
from hemicycle.sources.formats.files import TABLES, File, Shelf
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.layouts.collector import Collector
from hemicycle.sources.layouts.filters import passing_rows
from hemicycle.sources.layouts.roles import Roles, describe, find_roles
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.sides import attach, read_side
from hemicycle.sources.layouts.wide import WideReader
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import some
from hemicycle.sources.vocabulary import COLUMNS


def read(spec: LayoutSettings, quality: Quality) -> tuple[Raw, LayoutSettings]:
    """Read the ballots, then what the side tables add to them."""
    with Shelf() as shelf:
        members = _side_files(shelf, spec, spec.members)
        rollcalls = _side_files(shelf, spec, spec.rollcalls)
        elsewhere = {file.place for file in members + rollcalls}
        files = list(shelf.find(spec.path, spec.files or TABLES))
        files = [file for file in files if file.place not in elsewhere] or files
        raw = collect(read_blocks(files, spec, quality), spec, quality)
        for key, side, side_files in (
            ("member", spec.members, members),
            ("rollcall", spec.rollcalls, rollcalls),
        ):
            if side:
                attach(raw, key, read_side(side_files, side, key, spec, quality), quality)
    return raw, spec


def _side_files(shelf: Shelf, spec: LayoutSettings, side: TableSpec | None) -> list[File]:
    if side is None:
        return []
    if side.path or not side.files:  # With neither, it is another sheet of the same workbook.
        return list(shelf.find(side.path or spec.path, side.files or spec.files or TABLES))
    if files := shelf.beside(spec.path, side.files):
        return files
    raise HemicycleError(
        f"No file named like {' or '.join(side.files)} is in or beside {spec.path}. Put it there."
    )


def collect(blocks: Iterable[Block], spec: LayoutSettings, quality: Quality) -> Raw:
    """Gather the ballots in blocks of any layout."""
    collector = Collector()
    wide = WideReader(spec, collector, quality)
    filters = {*spec.keep, *spec.drop}
    filtered: set[str] | None = None
    layout, columns = "long", {}
    for _, table in groupby(_with_progress(blocks), lambda block: (block.place, block.header)):
        first = next(table)
        layout, roles = _understand(first, spec)
        columns = {role: [first.header[at] for at in roles[role]] for role in roles}
        present = {column for column in filters if columns_named(first, column)}
        if filtered not in (None, present):
            raise HemicycleError(
                f"`keep` or `drop` names {some(sorted(present ^ set(filtered or ())))}, which only "
                f"some of the files have: {first.place} differs from those before it."
            )
        filtered = present
        for block in chain([first], table):
            if layout == "long":
                kept = passing_rows(block, spec, "Ballots left out", quality)
                _add_long(block.where(kept), roles, collector, quality)
            else:
                wide.add(block, layout, roles)
    return replace(
        collector.finish(),
        filtered=filtered or set(),
        layout=layout,
        columns=columns,
        by_position=wide.by_position,
    )


def _with_progress(blocks: Iterable[Block]) -> Iterator[Block]:
    with tqdm(desc="Reading", unit=" rows", unit_scale=True, disable=None, delay=1) as progress:
        for block in blocks:
            yield block
            progress.update(len(block.rows))


def _understand(block: Block, spec: LayoutSettings) -> tuple[str, Roles]:
    """A table's layout, and the roles of its columns."""
    roles = find_roles(block, spec, COLUMNS)
    layout = spec.layout or _likely_layout(block, roles, spec)
    if layout == "long":
        return layout, _complete_long(block, roles, spec)
    key, wanted = (
        ("rollcall", ROLLCALL_ROLES) if layout.endswith("columns") else ("member", VOTER_ROLES)
    )
    roles = find_roles(block, spec, {*wanted, "chamber", "term"})
    if key not in roles and key not in spec.columns and columns_named(block, "id"):
        roles[key] = [find_column(block, "id")]
    return layout, roles


def _likely_layout(block: Block, roles: Roles, spec: LayoutSettings) -> str:
    of_members = "member" in roles or "name" in roles
    of_rollcalls = "rollcall" in roles or "date" in roles
    if of_members == of_rollcalls or (of_members and "vote" in roles):
        return "long"
    if of_members:
        return "members_in_rows"
    if "rollcall" not in roles:
        return "long" if "vote" in roles else "members_in_columns"
    # A long table whose columns have unusual names still repeats its roll calls.
    rollcalls = describe(block, roles, ("rollcall", "date", "chamber", "term"))[1]
    return "long" if 2 * len(rollcalls) <= len(block.rows) else "members_in_columns"


def _complete_long(block: Block, roles: Roles, spec: LayoutSettings) -> Roles:
    if "member" not in roles and "name" in roles:
        # A bare `id` is the member's if it repeats, and otherwise just numbers the rows.
        ids = [at for at in columns_named(block, "id") if [at] not in roles.values()]
        repeating = ids and len(distinct(block.cells[ids[0]])[1]) < len(block.rows)
        roles["member"] = ids[:1] if repeating else roles["name"]
    needed = ["rollcall", "member", "vote"] + ([] if spec.rollcalls else ["date"])
    if missing := [role for role in needed if role not in roles]:
        example = ", ".join(f"{role}: NAME" for role in missing)
        raise HemicycleError(
            f"{block.place} has no column for {' or '.join(missing)}. {list_columns(block)} "
            f"Name {'them' if missing[1:] else 'it'} with `columns: {{{example}}}`. "
            + ("Dates may also be in a `rollcalls` table. " * ("date" in missing))
            + "A wide table may need `layout`, and a header further down `header_row`."
        )
    return roles


def _add_long(block: Block, roles: Roles, collector: Collector, quality: Quality) -> None:
    if not len(block.rows):
        return
    voter, voters = describe(block, roles, VOTER_ROLES)
    code, codes = describe(block, roles, ("vote",))
    nobody = np.array([not (member or name) for member, name, _ in voters])
    if nobody.any():
        notes = nobody[voter] & np.array([not text for (text,) in codes])[code]
        if notes.any():
            quality.note("Rows without a ballot", notes.sum(), "Rows with no member and no vote")
            _add_long(block.where(~notes), roles, collector, quality)
            return
    rollcall, rollcalls = describe(block, roles, ROLLCALL_ROLES)
    collector.add(
        Part(
            block.place,
            block.rows,
            collector.rollcalls.number(rollcalls)[rollcall],
            collector.voters.number(voters)[voter],
            collector.codes.number(text for (text,) in codes)[code],
        )
    )
