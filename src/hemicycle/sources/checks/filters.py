"""The `keep` and `drop` settings."""

from collections.abc import Iterator
from typing import NamedTuple

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import Raw, exclude
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.text import fits, fold, some


class RowFilter(NamedTuple):
    """Rows stay if whether their cell fits a pattern equals `wanted`."""

    column: str
    patterns: list[str]
    wanted: bool
    reason: str


def row_filters(spec: CheckSettings) -> Iterator[RowFilter]:
    """The filters of a spec."""
    for wanted, filters in ((True, spec.keep), (False, spec.drop)):
        for column, patterns in filters.items():
            listed = some(f"“{pattern}”" for pattern in patterns)
            reason = f"Their {column} is {'not ' * wanted}{'one of ' * (len(patterns) > 1)}{listed}"
            yield RowFilter(column, patterns, wanted, reason)


def apply_filters(raw: Raw, spec: CheckSettings) -> None:
    """Apply the filters that the reader has not, to whichever table has their column."""
    tables = {fold(name): (t, name) for t in (raw.voters, raw.rollcalls) for name in t.columns}
    for column, patterns, wanted, reason in row_filters(spec):
        if column in raw.filtered:
            continue
        if fold(column) not in tables:
            raise HemicycleError(
                f"`{'keep' if wanted else 'drop'}` names the column {column!r}, which no table "
                "has. Use one of the files' columns, or chamber, term, title, party or member."
            )
        table, name = tables[fold(column)]
        unwanted = [value for value in table[name].unique() if fits(value, patterns) != wanted]
        exclude(table, table[name].isin(unwanted), reason)
