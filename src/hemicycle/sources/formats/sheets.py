"""Choose among the tables of one file: a workbook's sheets, or the objects saved from R."""

from collections.abc import Collection, Iterator

import pyarrow as pa

from hemicycle.errors import HemicycleError
from hemicycle.sources.formats.block import Block, distinct
from hemicycle.sources.formats.files import File
from hemicycle.sources.formats.header import known_names
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import fits, fold, some
from hemicycle.sources.vocabulary import is_vote_word

_SAMPLE = 50


def sheets_asked_for(file: File, names: Collection[str], spec: TableSpec) -> list[str]:
    """Those that `sheet` names, or all if it is not set."""
    asked = [name for name in names if fits(name, [spec.sheet or "*"])]
    if not asked:
        raise HemicycleError(
            f"{file.place} has no sheet {spec.sheet!r}. Its sheets: {some(names, 20)}."
        )
    for name in names:
        if name not in asked:
            file.inputs.pass_over(f"{file.place} ({name})", "Sheets", False)
    return asked


def choose_sheets(
    file: File,
    sheets: dict[str, list[Block]],
    spec: TableSpec,
    quality: Quality,
    hidden: Collection[str] = (),
) -> Iterator[Block]:
    """All that `sheet` names, or else the largest table of ballots and those like it."""
    tops = {name: blocks[0] for name, blocks in sheets.items() if blocks}
    chosen = list(tops)
    if not spec.sheet and (len(tops) > 1 or hidden):
        shown = {name: top for name, top in tops.items() if name not in hidden}
        chosen = _likeliest_sheets(file, shown, spec) if len(shown) > 1 else list(shown)
        if len(chosen) > 1:
            quality.note("Sheets stacked", len(chosen), "Read as one table of ballots", chosen)
    for name, top in tops.items():
        if name in chosen:
            file.inputs.use(f"{file.place} ({name})")
            yield from sheets[name]
        else:
            file.inputs.pass_over(f"{file.place} ({name})", "Sheets", _has_vote_words(top))


def _likeliest_sheets(file: File, sheets: dict[str, Block], spec: TableSpec) -> list[str]:
    """Notes and lists of members have no vote words, fewer known names, and fewer cells."""
    voting = {name: sheet for name, sheet in sheets.items() if _has_vote_words(sheet)}
    size = {name: len(sheet.rows) * len(sheet.header) for name, sheet in sheets.items()}
    largest = sheets[max(size, key=size.__getitem__)]
    if not any(sheet is largest for sheet in voting.values()):
        voting = sheets  # The votes may be in numbers.
    names, known = set(map(fold, largest.header)), min(known_names(largest.header, spec), 4)
    alike = []
    for name, sheet in voting.items():
        others = set(map(fold, sheet.header))
        if sheet is largest or 3 * len(names & others) >= 2 * len(names | others):
            alike.append(name)
        elif known_names(sheet.header, spec) >= known and len(sheet.header) > 1 and size[name]:
            raise HemicycleError(
                f"{file.place} has several sheets: {some(sheets, 20)}. "
                'Name one with `sheet`, or stack them all with `sheet: "*"`.'
            )
    return alike


def _has_vote_words(sheet: Block) -> bool:
    return any(map(is_vote_word, distinct(pa.concat_arrays(sheet.head(_SAMPLE).cells))[1]))
