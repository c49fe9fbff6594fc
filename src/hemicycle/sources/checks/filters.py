"""The `keep` and `drop` settings."""

from collections.abc import Iterator
from typing import NamedTuple

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import RawRecords, exclude
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import fits, fold, some
from hemicycle.sources.vocabulary import FALSE_WORDS, TRUE_WORDS

_TRUTHS = (TRUE_WORDS, FALSE_WORDS)


class RowFilter(NamedTuple):
    """Rows stay if whether their cell fits a pattern equals `wanted`."""

    column: str
    patterns: list[str]
    wanted: bool
    reason: str

    def passes(self, values: list[str]) -> list[bool]:
        """Which of a column's values stay. If it is true or false, any spelling of those fits."""
        patterns = set(self.patterns)
        if {value.casefold() for value in values} <= {"", "na"}.union(*_TRUTHS):
            asked = {pattern.casefold() for pattern in patterns}
            patterns = patterns.union(*(spellings for spellings in _TRUTHS if spellings & asked))
        return [fits(value, patterns) == self.wanted for value in values]


def row_filters(spec: CheckSettings) -> Iterator[RowFilter]:
    """The filters of a spec."""
    for wanted, filters in ((True, spec.keep), (False, spec.drop)):
        for column, patterns in filters.items():
            listed = some(f"“{pattern}”" for pattern in patterns)
            reason = f"Their {column} is {'not ' * wanted}{'one of ' * (len(patterns) > 1)}{listed}"
            yield RowFilter(column, patterns, wanted, reason)


def apply_filters(raw: RawRecords, spec: CheckSettings, quality: Quality) -> None:
    """Apply the filters that the reader has not, to whichever table has their column."""
    tables = {fold(name): (t, name) for t in (raw.voters, raw.rollcalls) for name in t.columns}
    for rule in row_filters(spec):
        if rule.column in raw.filtered:
            had_effect = quality.has_noted(rule.reason)
        elif fold(rule.column) in tables:
            table, name = tables[fold(rule.column)]
            values = table[name].fillna("").unique().tolist()
            unwanted = [
                v for v, stays in zip(values, rule.passes(values), strict=True) if not stays
            ]
            exclude(table, table[name].fillna("").isin(unwanted), rule.reason)
            had_effect = bool(unwanted)
        else:
            raise HemicycleError(
                f"`{'keep' if rule.wanted else 'drop'}` names the column {rule.column!r}, which no "
                "table has. Use one of the files' columns, or a role such as chamber or party."
            )
        if not (rule.wanted or had_effect):
            detail = f"`drop` left out nothing, as no row's {rule.column} is"
            listed = [f"“{pattern}”" for pattern in rule.patterns]
            quality.note("Filters without effect", 1, detail, listed, important=True)
