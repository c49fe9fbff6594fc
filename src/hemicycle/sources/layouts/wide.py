"""Tables with a row per roll call and a column per member, or the other way round."""

from collections import Counter

import numpy as np
import pandas as pd
import pyarrow as pa

from hemicycle.ballots import NO, NOT_IN_OFFICE, YES
from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.dates import is_date
from hemicycle.sources.checks.filters import row_filters
from hemicycle.sources.checks.raw import ROLLCALL_ROLES, VOTER_ROLES, Part
from hemicycle.sources.formats.block import Block, columns_named, distinct
from hemicycle.sources.layouts.collector import Collector
from hemicycle.sources.layouts.filters import passing_rows
from hemicycle.sources.layouts.roles import Roles, describe_rows
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import clean, fits, fold
from hemicycle.sources.vocabulary import (
    COLUMNS,
    OUTCOME_COLUMNS,
    UNKNOWN_CODE,
    decode,
    names_a_total,
)

_BLANKS = ("", "NA")


class WideReader:
    """Turns the cells of wide blocks into ballots."""

    def __init__(self, spec: LayoutSettings, collector: Collector, quality: Quality) -> None:
        self.spec, self.collector, self.quality = spec, collector, quality
        self.by_position: set[str] = set()
        self._rows_seen = 0
        self._table: tuple[str, list[str]] | None = None
        self._positions: list[int] = []
        self._columns = pd.DataFrame()

    def add(self, block: Block, layout: str, roles: Roles) -> None:
        """Collect a block's ballots."""
        of_members = layout == "members_in_columns"
        if self._table != (block.place, block.header):
            self._table = (block.place, block.header)
            block = self._describe_columns(block, roles, of_members)
        else:
            block = self._without_totals(block, roles)
        if not len(block.rows):
            return
        rows = self._describe_rows(block, roles, of_members)
        kept = passing_rows(block, self.spec, "Rows left out", self.quality)
        cells, codes = _matrix(block, self._positions)
        cast = ~self._without_ballot(codes, cells[kept])[cells] & kept[:, None]
        row, column = np.nonzero(cast)
        collector = self.collector
        if of_members:
            rollcall = collector.rollcalls.number(_tuples(rows, ROLLCALL_ROLES))[row]
            voter = collector.voters.number(_tuples(self._columns, VOTER_ROLES))[column]
        else:
            voter = collector.voters.number(_tuples(rows, VOTER_ROLES))[row]
            rollcall = self._number_rollcalls(rows, row, column)
        code = collector.codes.number(codes)[cells[cast]]
        collector.add(Part(block.place, block.rows[row], rollcall, voter, code))

    def _describe_columns(self, block: Block, roles: Roles, of_members: bool) -> Block:
        """Find the columns of ballots, and take any rows that describe them off the block."""
        taken = {at for positions in roles.values() for at in positions}
        taken |= {at for rule in row_filters(self.spec) for at in columns_named(block, rule.column)}
        positions = [
            at
            for at, name in enumerate(block.header)
            if at not in taken and not fits(name, self.spec.ignore)
        ]
        if of_members:
            positions = self._without_outcomes(block, positions)
        block, labelled = _labelled_rows(block, ("name", "party") if of_members else ROLLCALL_ROLES)
        block = self._without_totals(block, roles)
        self._positions = positions = self._holding_ballots(block, positions, of_members)
        names = [block.header[at] for at in positions]
        columns = {role: [row[at] for at in positions] for role, row in labelled.items()}
        key, side = (
            ("member", self.spec.members) if of_members else ("rollcall", self.spec.rollcalls)
        )
        if side and side.named(key) == []:
            self.by_position.add(key)
            names = _distinguished(names)
        if of_members:
            columns["member"] = names
        else:
            dated = all(is_date(name, self.spec.date_format) for name in names)
            if dated and "date" not in columns and not self.spec.rollcalls:
                columns["date"], names = names, _distinguished(names)
            columns.setdefault("rollcall", names)
        order = VOTER_ROLES if of_members else ROLLCALL_ROLES
        self._columns = pd.DataFrame(columns, dtype="str").reindex(columns=order, fill_value="")
        return block

    def _without_outcomes(self, block: Block, positions: list[int]) -> list[int]:
        names = [block.header[at] for at in positions if fold(block.header[at]) in OUTCOME_COLUMNS]
        self.quality.note("Columns not read", len(names), "Columns that give the outcome", names)
        return [at for at in positions if block.header[at] not in names]

    def _without_totals(self, block: Block, roles: Roles) -> Block:
        """Leave out rows that are labelled as totals, and hold no other word and no date."""
        totals = np.zeros(len(block.rows), dtype=bool)
        for at in {0}.union(*roles.values()):
            numbers, labels = distinct(block.cells[at])
            totals |= np.array([names_a_total(label) for label in labels], dtype=bool)[numbers]
        for at in np.flatnonzero(totals).tolist():
            row = _row(block, at)
            worded = [cell for cell in row if any(map(str.isalpha, cell))]
            dated = any(is_date(row[date], self.spec.date_format) for date in roles.get("date", []))
            totals[at] = len(worded) == 1 and not dated
        self.quality.note("Rows left out", totals.sum(), "Rows of totals")
        return block.where(~totals)

    def _holding_ballots(self, block: Block, positions: list[int], of_members: bool) -> list[int]:
        """Leave out columns to either side of the votes that share no value with them."""
        if not positions:
            raise HemicycleError(f"{block.place} has no columns left that could hold ballots.")
        cells, codes = _matrix(block, positions)
        known = np.array(decode(codes, self.spec.codes)) != UNKNOWN_CODE
        filled = ~np.isin(codes, _BLANKS)
        voting = known[cells].any(axis=0)
        shared = np.isin(np.arange(len(codes)), cells[:, voting]) & filled
        other = ~shared[cells].any(axis=0) & filled[cells].any(axis=0) & voting.any()
        other &= ~(np.maximum.accumulate(voting) & np.maximum.accumulate(voting[::-1])[::-1])
        if of_members:
            other |= _tick_boxes(cells, codes, voting)
        unnamed = np.array([not block.header[at] for at in positions])
        other |= unnamed & (np.array(positions) == 0)  # The index that programs write.
        names = [block.header[at] or "(unnamed)" for at in np.array(positions)[other]]
        self.quality.note("Columns not read", len(names), "Columns that hold no vote", names)
        return np.array(positions)[~other & (voting | ~unnamed)].tolist()

    def _describe_rows(self, block: Block, roles: Roles, of_members: bool) -> pd.DataFrame:
        key = "rollcall" if of_members else "member"
        order = ROLLCALL_ROLES if of_members else (*VOTER_ROLES, "chamber", "term")
        rows = describe_rows(block, roles, order)
        if key not in roles and "name" in roles:
            rows[key] = rows["name"]
        elif key not in roles:
            rows[key] = (rows.index + self._rows_seen + 1).astype("str")
            self.by_position.add(key)
        self._rows_seen += len(rows)
        return rows

    def _number_rollcalls(
        self, rows: pd.DataFrame, row: np.ndarray, column: np.ndarray
    ) -> np.ndarray:
        """A column is a roll call of its own in each chamber and term that the rows name."""
        group, groups = pd.MultiIndex.from_frame(rows[["chamber", "term"]]).factorize()
        numbers = []
        for chamber, term in groups:
            named = {role: v for role, v in (("chamber", chamber), ("term", term)) if v}
            described = _tuples(self._columns.assign(**named), ROLLCALL_ROLES)
            numbers.append(self.collector.rollcalls.number(described))
        return np.stack(numbers)[group[row], column]

    def _without_ballot(self, codes: list[str], cells: np.ndarray) -> np.ndarray:
        """Which codes are no ballot. They fill most of a long history, so they are not stored."""
        meanings = np.array(decode(codes, self.spec.codes))
        blank = np.isin(codes, _BLANKS) & (meanings == UNKNOWN_CODE)
        unused = blank | (meanings == NOT_IN_OFFICE)
        counts = np.bincount(cells.ravel(), minlength=len(codes))
        for at in sorted(np.flatnonzero(unused), key=codes.__getitem__):
            self.quality.note_no_ballot(codes[at], counts[at])
        return unused


def _matrix(block: Block, positions: list[int]) -> tuple[np.ndarray, list[str]]:
    numbers, codes = distinct(pa.concat_arrays([block.cells[at] for at in positions]))
    return numbers.reshape(len(positions), len(block.rows)).T, codes


def _tick_boxes(cells: np.ndarray, codes: list[str], voting: np.ndarray) -> np.ndarray:
    """The columns of TRUE and FALSE alone, if most members vote in other words and none mixes."""
    ticks = np.isin([code.casefold() for code in codes], ("true", "false"))
    ticked = ticks[cells].any(axis=0)
    worded = (~ticks & ~np.isin(codes, _BLANKS))[cells].any(axis=0)
    voted = np.isin(decode(codes, {}), (YES, NO)) & ~ticks
    in_other_words = voted[cells].any(axis=0).sum() > voting.sum() / 2
    return ticked & (in_other_words and not (ticked & worded).any())


def _row(block: Block, at: int) -> list[str]:
    return [clean(column[at].as_py()) for column in block.cells]


def _tuples(table: pd.DataFrame, roles: tuple[str, ...]) -> list[tuple]:
    return list(zip(*(table[role].tolist() for role in roles), strict=True))


def _labelled_rows(block: Block, roles: tuple[str, ...]) -> tuple[Block, dict[str, list[str]]]:
    """Rows right under the header whose first cell names a role, such as a row of dates."""
    labelled: dict[str, list[str]] = {}
    for at in range(min(len(roles), len(block.rows))):
        row = _row(block, at)
        label = fold(next((cell for cell in row if cell), ""))
        role = next((r for r in roles if label in COLUMNS[r][:2] and r not in labelled), None)
        if role is None:
            break
        labelled[role] = row
    return block.where(np.arange(len(block.rows)) >= len(labelled)), labelled


def _distinguished(names: list[str]) -> list[str]:
    """Ids for columns whose names may repeat: a, b, a (2)."""
    seen: Counter[str] = Counter()
    ids = []
    for name in names:
        seen[name] += 1
        ids.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return ids
