"""Tables with a row per roll call and a column per member, or the other way round."""

from functools import partial

import numpy as np
import pandas as pd

from hemicycle.ballots import NOT_IN_OFFICE
from hemicycle.sources.checks.dates import is_date
from hemicycle.sources.checks.filters import row_filters
from hemicycle.sources.checks.raw import ROLLCALL_ROLES, VOTER_ROLES, Part
from hemicycle.sources.formats.block import Block, columns_named, distinct, find_column
from hemicycle.sources.layouts.attributes import (
    named_attributes,
    other_attributes,
    usual_attributes,
)
from hemicycle.sources.layouts.collector import Collector
from hemicycle.sources.layouts.filters import passing_rows
from hemicycle.sources.layouts.roles import (
    Roles,
    adopt_dates,
    check_has_header,
    describe_rows,
    find_roles,
    free_columns,
    holds_dates,
    holds_ids,
    holds_vote_words,
    mostly_dates,
)
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.layouts.wide_columns import BLANKS, ballot_columns, is_no_member, matrix
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import distinguished, fits
from hemicycle.sources.vocabulary import UNKNOWN_CODE, decode, describes_a_motion, names_a_total

_ROLES = {"rollcall": ROLLCALL_ROLES, "member": VOTER_ROLES}
_FIRST_COLUMNS = 20  # As far as a column of dates is looked for.


class WideReader:
    """Turns the cells of wide blocks into ballots."""

    def __init__(self, spec: LayoutSettings, collector: Collector, quality: Quality) -> None:
        self.spec, self.collector, self.quality = spec, collector, quality
        self.roles: Roles = {}
        self.by_position: set[str] = set()
        self._row_key, self._column_key = "rollcall", "member"
        self._positions: list[int] = []
        self._columns = pd.DataFrame()
        self._rows_seen = 0
        self._days_seen: dict[tuple, str] = {}

    def begin(self, block: Block, described: Block | None, layout: str) -> None:
        """Learn a table's columns from its first block, and from its further header rows."""
        of_members = layout == "members_in_columns"
        self._row_key, self._column_key = ("rollcall", "member")[:: 1 if of_members else -1]
        self.roles = self._row_roles(block, settings_for(self.spec, block, described))
        filters = {at for f in row_filters(self.spec) for at in columns_named(block, f.column)}
        positions = [
            at
            for at in free_columns(block, self.roles)
            if at not in filters and not fits(block.header[at], self.spec.ignore)
        ]
        columns = self._header_rows(described, block)
        ids, given = (columns.get(role, [""] * len(columns)) for role in (self._column_key, "name"))
        names = [a or b or c for a, b, c in zip(ids, block.header, given, strict=True)]
        if self._column_key in columns:  # Only what has an id, or words for votes, holds ballots.
            has_id = (columns[self._column_key] != "").tolist()
            others = [at for at in positions if not has_id[at] and not holds_vote_words(block, at)]
            skipped = list(filter(None, (block.header[at] for at in others)))
            self.quality.note(
                "Columns not read", len(skipped), "Columns that hold no vote", skipped
            )
            positions = sorted(set(positions) - set(others))
            if of_members and "name" not in columns:
                columns["name"] = block.header
        block = block.where(~self._are_totals(block))._replace(header=names)
        self._positions = ballot_columns(block, positions, of_members, self.spec, self.quality)
        self._columns = self._identified(
            columns.iloc[self._positions].reset_index(drop=True),
            [names[at] for at in self._positions],
        )

    def _row_roles(self, block: Block, spec: LayoutSettings) -> Roles:
        key, fit = self._row_key, partial(is_no_member, block, spec)
        roles = find_roles(block, spec, {*_ROLES[key], "chamber", "term"}, fit)
        if key not in roles and key not in spec.columns and columns_named(block, "id"):
            roles[key] = [find_column(block, "id")]
        if key == "rollcall" and not ("date" in roles or "date" in spec.columns or spec.rollcalls):
            first = free_columns(block, roles)[:_FIRST_COLUMNS]
            dated = [at for at in first if holds_dates(block, at, spec.date_format)]
            roles |= adopt_dates(block, dated, self.quality)
        check_has_header(block, roles, spec)
        is_bare = not {key, "name"} & {*roles, *spec.columns} and 0 in free_columns(block, roles)
        is_index = is_bare and not block.header[0]
        is_labels = is_bare and not roles and not any(map(str.isdecimal, block.values(0)))
        if (is_index or (is_labels and not holds_vote_words(block, 0))) and holds_ids(block, 0):
            roles[key] = [0]
            self.by_position.add(key)
        attributes = usual_attributes(block, spec, roles, key, fit) | named_attributes(block, spec)
        self.collector.add_attributes(key, attributes)
        return roles | attributes

    def _header_rows(self, described: Block | None, block: Block) -> pd.DataFrame:
        """What further header rows say of each column."""
        if described is None:
            return pd.DataFrame(index=range(len(block.header)))
        key, spec = self._column_key, settings_for(self.spec, described, None, only_present=True)
        roles = find_roles(described, spec, {*_ROLES[key]})
        roles = {role: at for role, at in roles.items() if role in _ROLES[key]}
        if key not in roles and columns_named(described, "id"):
            roles[key] = [find_column(described, "id")]
        attributes = usual_attributes(described, spec, roles, key)
        attributes |= named_attributes(described, spec)
        if spec.attributes is None:
            attributes |= other_attributes(described, roles | attributes, key)
        self.collector.add_attributes(key, attributes)
        return describe_rows(described, roles | attributes, [*roles, *attributes])

    def _identified(self, columns: pd.DataFrame, names: list[str]) -> pd.DataFrame:
        key, spec = self._column_key, self.spec
        side = spec.members if key == "member" else spec.rollcalls
        may_be_dates = key == "rollcall" and "date" not in columns and not spec.rollcalls
        if may_be_dates and mostly_dates(names, spec.date_format):
            columns["date"], names = names, distinguished(names)
        elif side and side.named(key) == []:
            self.by_position.add(key)
            names = distinguished(names)
        columns[key] = names
        return columns.reindex(columns=self.collector.fields[key], fill_value="").astype("str")

    def add(self, block: Block) -> None:
        """Collect a block's ballots."""
        totals = self._are_totals(block)
        self.quality.note("Rows left out", totals.sum(), "Rows of totals")
        block = block.where(~totals)
        if not len(block.rows):
            return
        collector, key = self.collector, self._row_key
        fields = dict.fromkeys([*collector.fields[key], "chamber", "term"])
        rows = describe_rows(block, self.roles, list(fields))
        kept = passing_rows(block, self.spec, "Rows left out", self.quality)
        cells, codes = matrix(block, self._positions)
        if key == "member":
            kept &= ~self._are_remarks(rows)
        elif key not in self.roles:
            kept &= ~self._are_copies(block.place, rows, cells, codes)
        if key not in self.roles and "name" in self.roles:
            rows[key] = rows["name"]
        elif key not in self.roles:
            rows[key] = (rows.index + self._rows_seen + 1).astype("str")
            self.by_position.add(key)
        self._rows_seen += len(rows)
        rows, cells = rows[kept], cells[kept]
        cast = ~self._without_ballot(codes, cells)[cells]
        row, column = np.nonzero(cast)
        if key == "rollcall":
            rollcall = collector.rollcalls.number(self._tuples(rows, "rollcall"))[row]
            voter = collector.voters.number(self._tuples(self._columns, "member"))[column]
        else:
            voter = collector.voters.number(self._tuples(rows, "member"))[row]
            rollcall = self._number_rollcalls(rows, row, column) if len(rows) else row
        code = collector.codes.number(codes)[cells[cast]]
        collector.add(Part(block.place, block.rows[kept][row], rollcall, voter, code))

    def _are_totals(self, block: Block) -> np.ndarray:
        """The rows that are labelled as totals, and hold no other word and no date."""
        totals = np.zeros(len(block.rows), dtype=bool)
        for at in {0}.union(*self.roles.values()):
            numbers, labels = distinct(block.cells[at])
            totals |= np.array([names_a_total(label) for label in labels], dtype=bool)[numbers]
        for at in np.flatnonzero(totals).tolist():
            row = block.row(at)
            worded = [cell for cell in row if any(map(str.isalpha, cell))]
            dated = any(is_date(row[d], self.spec.date_format) for d in self.roles.get("date", []))
            totals[at] = len(worded) == 1 and not dated
        return totals

    def _are_remarks(self, rows: pd.DataFrame) -> np.ndarray:
        labels = rows["name"].where(rows["name"] != "", rows["member"])
        remarks = labels.map(describes_a_motion).to_numpy(dtype=bool)
        detail = "Rows that describe the motion, and are no members"
        self.quality.note("Rows left out", remarks.sum(), detail, labels[remarks])
        return remarks

    def _are_copies(
        self, place: str, rows: pd.DataFrame, cells: np.ndarray, codes: list[str]
    ) -> np.ndarray:
        """Roll calls without ids are copies if another table has just the same for their day."""
        code = np.array([hash(text.casefold()) * (text not in BLANKS) for text in codes])
        member = np.array([hash(name) for name in self._columns["member"]])
        prints = (code[cells] * (member | 1)).sum(axis=1)  # The order of columns does not count.
        copies = np.zeros(len(rows), dtype=bool)
        for day, at in rows.groupby(["date", "chamber", "term"]).indices.items():
            content = sorted(zip(rows["title"].array[at], prints[at].tolist(), strict=True))
            if (original := self._days_seen.setdefault((day, *content), place)) != place:
                copies[at] = True
                detail = f"Roll calls that were read from {original}, and are also in"
                self.quality.note("Copies left out", len(at), detail, [place], important=True)
        return copies

    def _number_rollcalls(
        self, rows: pd.DataFrame, row: np.ndarray, column: np.ndarray
    ) -> np.ndarray:
        """A column is a roll call of its own in each chamber and term that the rows name."""
        group, groups = pd.MultiIndex.from_frame(rows[["chamber", "term"]]).factorize()
        numbers = []
        for chamber, term in groups:
            named = {role: v for role, v in (("chamber", chamber), ("term", term)) if v}
            described = self._tuples(self._columns.assign(**named), "rollcall")
            numbers.append(self.collector.rollcalls.number(described))
        return np.stack(numbers)[group[row], column]

    def _without_ballot(self, codes: list[str], cells: np.ndarray) -> np.ndarray:
        """Which codes are no ballot. They fill most of a long history, so they are not stored."""
        meanings = np.array(decode(codes, self.spec.codes))
        blank = np.isin(codes, BLANKS) & (meanings == UNKNOWN_CODE)
        unused = blank | (meanings == NOT_IN_OFFICE)
        counts = np.bincount(cells.ravel(), minlength=len(codes))
        for at in sorted(np.flatnonzero(unused), key=codes.__getitem__):
            self.quality.note_no_ballot(codes[at], counts[at])
        return unused

    def _tuples(self, table: pd.DataFrame, key: str) -> list[tuple]:
        return list(zip(*(table[f].tolist() for f in self.collector.fields[key]), strict=True))


def settings_for(
    spec: LayoutSettings, block: Block, elsewhere: Block | None, only_present: bool = False
) -> LayoutSettings:
    """The settings without the columns that are header rows, or without those that are not."""

    def is_here(name: str) -> bool:
        if columns_named(block, name):
            return True
        return not (only_present or (elsewhere and columns_named(elsewhere, name)))

    columns = {role: names for role, names in spec.columns.items() if all(map(is_here, names))}
    named = {name: column for name, column in (spec.attributes or {}).items() if is_here(column)}
    attributes = (named or None) if spec.attributes else spec.attributes
    return spec.model_copy(update={"columns": columns, "attributes": attributes})
