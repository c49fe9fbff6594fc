"""The general reader: long or wide tables, with side tables of members and roll calls."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby

import numpy as np
from tqdm import tqdm

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.dates import is_date
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.formats.block import Block, columns_named
from hemicycle.sources.formats.cells import Frame, frame_blocks, read_blocks
from hemicycle.sources.formats.files import TABLES, FileFinder
from hemicycle.sources.formats.header import note_titles
from hemicycle.sources.layouts.attributes import standardise
from hemicycle.sources.layouts.collector import Collector
from hemicycle.sources.layouts.header_rows import described_kind, split_header
from hemicycle.sources.layouts.long import LongReader
from hemicycle.sources.layouts.roles import (
    BALLOT_ROLES,
    SAMPLE_ROWS,
    describe,
    find_roles,
    holds_dates,
    mostly_dates,
)
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.sides import join_sides, side_files
from hemicycle.sources.layouts.wide import WideReader, settings_for
from hemicycle.sources.layouts.wide_columns import BLANKS, is_no_member
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import some
from hemicycle.sources.vocabulary import UNKNOWN_CODE, decode

_BY_COLUMNS = {"member": "members_in_columns", "rollcall": "members_in_rows"}


def read(
    spec: LayoutSettings, quality: Quality, frame: Frame | None = None
) -> tuple[RawRecords, LayoutSettings]:
    """Read the ballots, from a frame if there is one, then what the side tables add to them."""
    with FileFinder(quality) as finder:
        sides = side_files(finder, spec)
        if frame is None:
            elsewhere = {file.place for files in sides.values() for file in files}
            files = list(finder.find(spec.path, spec.files or TABLES))
            files = [file for file in files if file.place not in elsewhere] or files
            blocks = read_blocks(files, spec, quality)
        else:
            blocks = frame_blocks(frame, spec, quality)
        if first := next(blocks, None):
            blocks = chain([first], _with_same_codes(first, blocks))
            spec = spec.model_copy(update={"codes": {**(first.codes or {}), **spec.codes}})
        elif frame is not None:
            raise HemicycleError("The frame has no rows.")
        try:
            raw = collect(blocks, spec, quality)
        except HemicycleError as error:
            if frame is not None or len(files) < 2 or spec.files:
                raise
            raise HemicycleError(
                f"{error} All of {some(file.place for file in files)} are read as ballots, unless "
                "`files` chooses among them. Side tables go under `members` and `rollcalls`, as in "
                "`members: {files: people.csv}`."
            ) from error
        join_sides(raw, sides, spec, quality)
    raw.undated = bool((raw.rollcalls["date"] == "").all()) and "date" not in raw.columns
    if "term" in raw.columns and "term" not in spec.columns:
        _drop_members_own_terms(raw, quality)
    return raw, spec


def _with_same_codes(first: Block, blocks: Iterator[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.codes != first.codes:
            raise HemicycleError(
                f"{block.place} and {first.place} code votes differently. Make them two datasets."
            )
        yield block


def _drop_members_own_terms(raw: RawRecords, quality: Quality) -> None:
    """A column that is merely called `term` is not the roll call's if it varies within one."""
    table = raw.rollcalls
    if table["term"].nunique() < 2:
        return
    has_ballots = np.zeros(len(table), dtype=bool)
    for part in raw.parts:
        has_ballots[part.rollcall] = True
    known = table[has_ballots & (table["date"] != "") & (table["term"] != "")]
    terms = known.assign(term=known["term"].str.casefold())
    if terms.groupby(["date", "chamber", "rollcall"])["term"].nunique().max() > 1:
        raw.rollcalls["term"] = ""
        detail = "It varies within roll calls, so it is not their term"
        quality.note("Columns not read", 1, detail, raw.columns.pop("term"))


def collect(blocks: Iterable[Block], spec: LayoutSettings, quality: Quality) -> RawRecords:
    """Gather the ballots in blocks of any layout."""
    collector = Collector()
    long, wide = LongReader(spec, collector, quality), WideReader(spec, collector, quality)
    filters = {*spec.keep, *spec.drop}
    filtered: set[str] | None = None
    columns: dict[str, list[str]] = {}
    layout, header = "long", None
    for _, table in groupby(_with_progress(blocks), lambda block: (block.place, block.header)):
        first = next(table)
        if layout != "long" or first.header != header:  # Many small files are understood once.
            layout, first, described = _find_layout(first, spec)
            if layout == "long":
                note_titles(len(first.above), quality)
                long.begin(first)
            else:
                wide.begin(first, described, layout)
        reader, header = long if layout == "long" else wide, first.header
        roles = {role: reader.roles[role] for role in BALLOT_ROLES if role in reader.roles}
        columns |= {role: [header[at] for at in roles[role]] for role in roles}
        present = {column for column in filters if columns_named(first, column)}
        if filtered not in (None, present):
            raise HemicycleError(
                f"`keep` or `drop` names {some(sorted(present ^ set(filtered or ())))}, which only "
                f"some of the files have: {first.place} differs from those before it."
            )
        filtered = present
        for block in chain([first], table):
            reader.add(block._replace(header=header))
    raw = collector.finish()
    raw.filtered, raw.by_position = filtered or set(), wide.by_position
    raw.layout, raw.columns = layout, columns
    standardise(raw.rollcalls, quality)
    return raw


def _with_progress(blocks: Iterable[Block]) -> Iterator[Block]:
    with tqdm(desc="Reading", unit=" rows", unit_scale=True, disable=None, delay=1) as progress:
        for block in blocks:
            yield block
            progress.update(len(block.rows))


def _find_layout(block: Block, spec: LayoutSettings) -> tuple[str, Block, Block | None]:
    """A table's layout, and if it is wide the two parts that `split_header` makes of it."""
    if spec.layout == "long":
        return "long", block, None
    present = settings_for(spec, block, None, only_present=True)
    roles = find_roles(block, present, ("member", "name", "vote"))
    if not spec.layout and "vote" in roles and len(roles) > 1:
        return "long", block, None
    body, described = split_header(block, spec)
    layout = (
        spec.layout
        or _BY_COLUMNS.get((described and described_kind(described)) or "")
        or _likeliest_layout(body, settings_for(spec, body, described))
    )
    return ("long", block, None) if layout == "long" else (layout, body, described)


def _likeliest_layout(block: Block, spec: LayoutSettings) -> str:
    roles = find_roles(block, spec, BALLOT_ROLES, partial(is_no_member, block, spec))
    of_members = "member" in roles or "name" in roles
    of_rollcalls = "rollcall" in roles or ("date" in roles and not of_members)
    if of_members:
        return "long" if of_rollcalls or not _is_matrix(block, spec) else "members_in_rows"
    if "rollcall" in roles:  # A long table whose columns have unusual names still repeats them.
        rollcalls = describe(block, roles, ("rollcall", "date", "chamber", "term"))[1]
        return "long" if 2 * len(rollcalls) <= len(block.rows) else "members_in_columns"
    if "vote" in roles or not (of_rollcalls or _is_matrix(block, spec, least=2)):
        return "long"
    return "members_in_columns" if of_rollcalls else _orientation(block, spec)


def _is_matrix(block: Block, spec: LayoutSettings, least: int = 1) -> bool:
    """Whether some of the last columns hold votes, or small numbers that may be their codes."""
    sample, voting = block.head(SAMPLE_ROWS), 0
    for at in range(len(block.header))[-50:]:
        values = [value for value in sample.values(at) if value not in BLANKS]
        known = [code != UNKNOWN_CODE for code in decode(values, spec.codes)]
        voting += any(known) or (len(values) <= 12 and all(len(value) <= 2 for value in values))
    dated = any(is_date(name, spec.date_format) for name in block.header[-3:])
    return voting >= max(least, 2 - dated)


def _orientation(block: Block, spec: LayoutSettings) -> str:
    """Roll calls are known by dates or numbers, and members more often by names."""
    if holds_dates(block, 0, spec.date_format):
        return "members_in_columns"
    across, down = block.header[1:], block.values(0)
    if mostly_dates(across, spec.date_format):
        return "members_in_rows"
    numbered = [2 * sum(any(map(str.isdigit, n)) for n in ns) > len(ns) for ns in (across, down)]
    if numbered[0] == numbered[1]:
        raise HemicycleError(
            f"{block.place} is a matrix of votes, but nothing says whether its rows are members "
            "or roll calls. Set `layout` to members_in_rows or members_in_columns."
        )
    return "members_in_rows" if numbered[0] else "members_in_columns"
