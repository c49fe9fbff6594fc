"""Tables with a row per ballot."""

from functools import partial

import numpy as np

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.raw import TOTALS, Part
from hemicycle.sources.formats.block import Block, columns_named, distinct, list_columns
from hemicycle.sources.layouts.attributes import USUAL, named_attributes, usual_attributes
from hemicycle.sources.layouts.collector import Collector
from hemicycle.sources.layouts.filters import passing_rows
from hemicycle.sources.layouts.roles import (
    BALLOT_ROLES,
    SAMPLE_ROWS,
    Roles,
    adopt_dates,
    check_has_header,
    describe,
    find_roles,
    free_columns,
    holds_dates,
)
from hemicycle.sources.layouts.settings import LayoutSettings
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import fold
from hemicycle.sources.vocabulary import names_a_total

_IDENTITY = {"rollcall": ("rollcall", "date", "chamber", "term"), "member": ("member",)}
_FEW_ROWS = 8  # So few may each be a roll call of their own.


class LongReader:
    """Turns the rows of long blocks into ballots."""

    def __init__(self, spec: LayoutSettings, collector: Collector, quality: Quality) -> None:
        self.spec, self.collector, self.quality = spec, collector, quality
        self.roles: Roles = {}

    def begin(self, block: Block) -> None:
        """Learn a table's columns from its first block."""
        spec, sample = self.spec, block.head(SAMPLE_ROWS)
        roles = find_roles(block, spec, BALLOT_ROLES, partial(_fits, block))
        roles |= _bare_ids(block, roles, spec)
        _check_complete(block, roles, spec)
        if not ("date" in roles or "date" in spec.columns or spec.rollcalls):
            dated = [
                at
                for at in free_columns(block, roles)
                if holds_dates(block, at, spec.date_format)
                and _follows(sample, "date", [at], roles, "rollcall")
            ]
            roles |= adopt_dates(block, dated, self.quality)
            check_has_header(block, roles, spec)
        for key in USUAL:
            found = usual_attributes(block, spec, roles, key, partial(_follows, sample, key=key))
            self.collector.add_attributes(key, found)
            roles |= found
        for name, at in named_attributes(block, spec).items():
            if not any(name in fields for fields in self.collector.fields.values()):
                of_rollcalls = name in USUAL["rollcall"] or (
                    name not in USUAL["member"] and _follows(block, name, at, roles, "rollcall")
                )
                self.collector.add_attributes("rollcall" if of_rollcalls else "member", [name])
            roles[name] = at
        self.roles = roles

    def add(self, block: Block) -> None:
        """Collect a block's ballots."""
        self._add(block.where(passing_rows(block, self.spec, "Ballots left out", self.quality)))

    def _add(self, block: Block) -> None:
        if not len(block.rows):
            return
        collector = self.collector
        voter, voters = describe(block, self.roles, collector.fields["member"])
        code, codes = describe(block, self.roles, ("vote",))
        if ("",) in codes:
            nobody = np.array([not fold(member + name) for member, name, *_ in voters])[voter]
            label, labels = distinct(block.cells[0])
            totals = np.array([names_a_total(text) for text in labels])[label]
            notes = (nobody | totals) & np.array([not text for (text,) in codes])[code]
            if notes.any():
                detail = "Rows of notes or totals, which have no vote"
                self.quality.note("Rows without a ballot", notes.sum(), detail)
                self._add(block.where(~notes))
                return
        rollcall, rollcalls = describe(block, self.roles, collector.fields["rollcall"])
        collector.add(
            Part(
                block.place,
                block.rows,
                collector.rollcalls.number(rollcalls)[rollcall],
                collector.voters.number(voters)[voter],
                collector.codes.number(text for (text,) in codes)[code],
            )
        )


def _fits(block: Block, role: str, positions: list[int], roles: Roles) -> bool:
    """A roll call has many ballots, and what describes it is the same on all of them."""
    sample = block.head(SAMPLE_ROWS)
    if role == "rollcall":
        people = len(describe(sample, roles, ("member", "name"))[1])
        is_unique = all(len(b.values(positions[0])) == len(b.rows) for b in (sample, block))
        return not (is_unique and people > 1 and len(block.rows) >= _FEW_ROWS)
    may_be_members = role in ("title", *TOTALS) or fold(block.header[positions[0]]) == "startdate"
    return not may_be_members or _follows(sample, role, positions, roles, "rollcall")


def _follows(block: Block, role: str, positions: list[int], roles: Roles, key: str) -> bool:
    """Whether a column has one value for each `member` or `rollcall`, but for a few slips."""
    owner, owners = describe(block, roles, _IDENTITY[key])
    value, values = describe(block, {role: positions}, [role])
    filled = np.array([bool(text) for (text,) in values])[value]
    return len(np.unique((owner * len(values) + value)[filled])) <= 1.5 * len(owners)


def _bare_ids(block: Block, roles: Roles, spec: LayoutSettings) -> Roles:
    """A column called `id` numbers the rows, or if it repeats the members or the roll calls."""
    found = {} if "member" in roles or "name" not in roles else {"member": roles["name"]}
    ids = [at for at in columns_named(block, "id") if at in free_columns(block, roles)][:1]
    if ids and (found or "rollcall" not in roles) and len(block.values(ids[0])) < len(block.rows):
        person = {"member": ids}
        if found and ("rollcall" in roles or _follows(block, "", roles["name"], person, "member")):
            return person
        if not {"rollcall"} & {*roles, *spec.columns}:
            found["rollcall"] = ids
    return found


def _check_complete(block: Block, roles: Roles, spec: LayoutSettings) -> None:
    check_has_header(block, roles, spec)
    if missing := [role for role in ("rollcall", "member", "vote") if role not in roles]:
        example = ", ".join(f"{role}: NAME" for role in missing)
        raise HemicycleError(
            f"{block.place} has no column for {' or '.join(missing)}. {list_columns(block)} "
            f"Name {'them' if missing[1:] else 'it'} with `columns: {{{example}}}`. "
            + "A roll call's id is the same on all its ballots. "
            * ("rollcall" in missing)
            + "If those are no names but the first row of data, give positions instead. "
            "A wide table may need `layout`, and a header further down `header_row`."
        )
