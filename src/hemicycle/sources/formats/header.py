"""Find the header among the first rows of a sheet or a text file."""

from statistics import median_high
from typing import NamedTuple

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import clean, fold
from hemicycle.sources.vocabulary import USUAL_COLUMNS

HEAD_ROWS = 200
MAX_HEADER_ROWS = 20


class Header(NamedTuple):
    """The top of a table."""

    names: list[str]
    above: list[list[str]]
    """Further header rows, as wide tables have."""
    size: int
    """How many rows come before the first of data, titles included."""
    is_written: bool = True


def find_header(place: str, rows: list[list[str]], spec: TableSpec, quality: Quality) -> Header:
    """The header of rows that are equally long. Without one, columns are named 1, 2 and so on."""
    filled = [sum(map(bool, map(str.strip, row))) for row in rows[:HEAD_ROWS]]
    if not any(filled):
        raise HemicycleError(f"{place} is empty.")
    if (spec.header_row or 0) > len(rows):
        raise HemicycleError(f"{place} has no row {spec.header_row}. Check `header_row`.")
    at = spec.header_row - 1 if spec.header_row else _likeliest_row(rows, filled, spec)
    if spec.header_row == 0 or (spec.header_row is None and _is_data(rows[at], spec)):
        top = 0 if spec.header_row == 0 else at
        header = Header([str(number + 1) for number in range(len(rows[0]))], [], top, False)
    else:
        top = at
        while top and 2 * filled[top - 1] > filled[at]:
            top -= 1
        above = [[clean(cell) for cell in row] for row in rows[top:at]]
        if not any(known_names([label_of(row)], spec) for row in above):
            top, above = at, []
        header = Header([clean(name) for name in rows[at]], above, at + 1)
    note_titles(sum(map(bool, filled[:top])), quality)
    return header


def note_titles(count: int, quality: Quality) -> None:
    """Count rows that were skipped above a header."""
    quality.note("Title rows", count, "Rows above the names of the columns, which were skipped")


def label_of(row: list[str]) -> str:
    """A row's first cell that is not empty."""
    return next(filter(None, row), "")


def known_names(row: list[str], spec: TableSpec) -> int:
    """How many different cells of a row are usual or configured names of columns."""
    configured = [name for names in spec.columns.values() for name in names]
    configured += (spec.attributes or {}).values()
    named = {fold(name) for name in configured if not name.isdecimal()}
    return len({fold(cell) for cell in row} & (USUAL_COLUMNS - {"yes", "yea", "nay"} | named))


def _likeliest_row(rows: list[list[str]], filled: list[int], spec: TableSpec) -> int:
    """Titles above the header are rows with few cells and no known names."""
    usual = median_high(count for count in filled if count)
    # A header may leave one column unnamed, as programs do with an index.
    least = max(usual - 1, min(max(filled), 2))
    first_full = next(at for at, count in enumerate(filled) if count >= least)
    known = [known_names(row, spec) for row in rows[: first_full + 5]]
    if max(known) >= 3:
        return known.index(max(known))
    # A header with a few gaps is told from a title by its known names.
    nearly = (at for at in range(first_full) if known[at] and 3 * filled[at] > 2 * usual > 6)
    return first_full if known[first_full] else next(nearly, first_full)


def _is_data(row: list[str], spec: TableSpec) -> bool:
    """Whether columns are given by position alone, and the row does not name them."""
    names = [name for names in spec.columns.values() for name in names]
    return bool(names) and all(map(str.isdecimal, names)) and known_names(row, spec) < 2
