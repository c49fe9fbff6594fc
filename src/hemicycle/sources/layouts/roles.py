"""Decide which column plays which role, and read roles from a block."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np
import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.dates import is_date, without_time
from hemicycle.sources.checks.raw import ROLLCALL_ROLES, VOTER_ROLES
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.formats.block import Block, distinct, find_column
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import fold, some
from hemicycle.sources.vocabulary import (
    COLUMNS,
    COMPOUND_COLUMNS,
    UNKNOWN_CODE,
    decode,
    is_vote_word,
)

Roles = dict[str, list[int]]
"""The positions of the columns that make up each role."""

Fit = Callable[[str, list[int], Roles], bool]
"""Whether the cells of some columns suit a role, given the roles found so far."""

BALLOT_ROLES = (*VOTER_ROLES, "vote", *ROLLCALL_ROLES)
SAMPLE_ROWS = 5_000
"""How many rows are looked at to judge a guess."""

_GROUPED_DIGITS = re.compile(r"[1-9]\d{0,2}(?:[, ]\d{3})+")
_JOINERS = {"name": " ", "title": " – ", "vote": " "}


def find_roles(
    block: Block, spec: TableSpec, wanted: Iterable[str], fit: Fit | None = None
) -> Roles:
    """The configured columns, then for the other wanted roles those with usual names that fit."""
    folded = [fold(name) for name in block.header]
    roles: Roles = {
        role: [find_column(block, name) for name in names] for role, names in spec.columns.items()
    }
    for role in (role for role in COLUMNS if role in wanted and role not in roles):
        free = set(folded) - {folded[at] for taken in roles.values() for at in taken}
        choices = [*((name,) for name in COLUMNS[role]), *COMPOUND_COLUMNS.get(role, [])]
        guesses = ([find_column(block, n) for n in c] for c in choices if free.issuperset(c))
        roles[role] = next((guess for guess in guesses if not fit or fit(role, guess, roles)), [])
    return {role: positions for role, positions in roles.items() if positions}


def free_columns(block: Block, roles: Roles) -> list[int]:
    """The positions of the columns that have no role."""
    taken = {at for positions in roles.values() for at in positions}
    return [at for at in range(len(block.header)) if at not in taken]


def holds_vote_words(block: Block, at: int) -> bool:
    """Whether a column holds the usual words for votes, and no others."""
    values = set(block.head(SAMPLE_ROWS).values(at)) - {"NA"}
    return bool(values) and all(map(is_vote_word, values))


def holds_dates(block: Block, at: int, date_format: str | None) -> bool:
    """Whether a column holds mostly dates."""
    return mostly_dates(block.head(SAMPLE_ROWS).values(at), date_format)


def mostly_dates(texts: list[str], date_format: str | None) -> bool:
    """Whether most of an even sample of the texts are dates."""
    sample = texts[:: len(texts) // 10 + 1]
    return 2 * sum(is_date(text, date_format) for text in sample) > len(sample)


def holds_ids(block: Block, at: int) -> bool:
    """Whether a column tells all rows apart, other than by counting them as an index does."""
    cells = block.text(at).tolist()
    counts = any(cells == list(map(str, range(first, first + len(cells)))) for first in (0, 1))
    return len(set(cells) - {""}) == len(cells) and not counts


def adopt_dates(block: Block, dated: list[int], quality: Quality) -> Roles:
    """Take the only column of dates for the roll calls' dates, whatever its name."""
    names = [block.header[at] or "(unnamed)" for at in dated]
    if len(dated) > 1:
        raise HemicycleError(
            f"{block.place} has several columns of dates: {some(map(repr, names))}. Name that of "
            "the roll calls with `columns: {date: NAME}`, or none with `columns: {date: []}`."
        )
    quality.note("Dates found", len(dated), "Taken from the only column of dates", names)
    return {"date": dated} if dated else {}


def check_has_header(block: Block, roles: Roles, spec: CheckSettings) -> None:
    """Taking the first row's values for the names of columns would lose that row."""
    heads = {role: block.header[roles[role][0]] for role in ("date", "vote") if role in roles}
    is_vote = decode([heads.get("vote", "?")], spec.codes) != [UNKNOWN_CODE]
    if is_date(heads.get("date", ""), spec.date_format) or (
        is_vote and not all(map(str.isdecimal, block.header))
    ):
        raise HemicycleError(
            f"{block.place} seems to have no header, as its first row holds data. Give the "
            "columns by position, as in `columns: {date: 1, rollcall: 2, member: 3, vote: 4}`."
        )


def describe(block: Block, roles: Roles, order: Sequence[str]) -> tuple[np.ndarray, list[tuple]]:
    """The distinct tuples of the roles in `order`, and for each row the position of its tuple."""
    columns = {at: distinct(block.cells[at]) for role in order for at in roles.get(role, [])}
    if "date" in order and len(roles.get("date", [])) == 1:
        # Ballots of one roll call may each carry their own time of day.
        numbers, values = columns[roles["date"][0]]
        merged, days = pd.factorize(np.array([without_time(v) for v in values], dtype=object))
        columns[roles["date"][0]] = merged[numbers], list(days)
    combined, size = np.zeros(len(block.rows), dtype=np.intp), 1
    example = np.zeros(1, dtype=np.intp)
    for numbers, values in sorted(columns.values(), key=lambda column: -len(column[1])):
        if size > 1 and (numbers[example][combined] == numbers).all():
            continue  # Most columns follow from the id.
        combined = combined * len(values) + numbers
        if size > 1:  # One column's numbers have no gaps to close.
            combined = pd.factorize(combined)[0]
        size = combined.max(initial=-1) + 1
        example = np.empty(size, dtype=np.intp)
        example[combined] = np.arange(len(combined))
    texts = {
        at: np.array(values, dtype=object)[numbers[example]].tolist()
        for at, (numbers, values) in columns.items()
    }
    fields = [_join(role, [texts[at] for at in roles.get(role, [])], size) for role in order]
    return combined, list(zip(*fields, strict=True))


def describe_rows(block: Block, roles: Roles, order: Sequence[str]) -> pd.DataFrame:
    """The roles in `order` for every row."""
    numbers, tuples = describe(block, roles, order)
    return pd.DataFrame(tuples, columns=order, dtype="str").iloc[numbers].reset_index(drop=True)


def _ungrouped(cells: list[str]) -> list[str]:
    if not re.search("[, ]", "".join(cells)):
        return cells
    return [re.sub("[, ]", "", cell) if _GROUPED_DIGITS.fullmatch(cell) else cell for cell in cells]


def _join(role: str, columns: list[list[str]], size: int) -> list[str]:
    if role in ("member", "rollcall"):  # A spreadsheet may save the id 1017 as 1,017.
        columns = list(map(_ungrouped, columns))
    if len(columns) <= 1:
        return columns[0] if columns else [""] * size
    joiner = "+" if role.endswith("_total") else _JOINERS.get(role, "-")
    return [
        joiner.join(dict.fromkeys(filter(None, cells)) if role == "title" else filter(None, cells))
        for cells in zip(*columns, strict=True)
    ]
