"""Find the columns that say more about members and roll calls than their roles do."""

import re

import pandas as pd

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.attributes import RESERVED_NAMES
from hemicycle.sources.formats.block import Block, find_column
from hemicycle.sources.formats.settings import TableSpec
from hemicycle.sources.layouts.roles import Fit, Roles, free_columns
from hemicycle.sources.majorities import parse_majority
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import fold, words
from hemicycle.sources.vocabulary import (
    FALSE_WORDS,
    MEMBER_ATTRIBUTES,
    ROLLCALL_ATTRIBUTES,
    TRUE_WORDS,
)

USUAL = {"member": MEMBER_ATTRIBUTES, "rollcall": ROLLCALL_ATTRIBUTES}
_PERSONAL = re.compile(r"mail|phone|mobile|fax|address|voice|birth|naissance|(^|_)(dob|tel)(_|$)")
_PASSED = {"passed", "pass", "adopted", "carried", "approved", "agreed", "accepted", "confirmed"}
_FAILED = {"failed", "fail", "rejected", "defeated", "lost", "negatived", "not"}


def named_attributes(block: Block, spec: TableSpec) -> Roles:
    """Those that the `attributes` setting names."""
    named = spec.attributes or {}
    if taken := sorted(RESERVED_NAMES.intersection(named)):
        raise HemicycleError(
            f"An attribute cannot be called {taken[0]!r}. Give it another name, as in "
            f"`attributes: {{NAME: {named[taken[0]]}}}`."
        )
    return {name: [find_column(block, column)] for name, column in named.items()}


def usual_attributes(
    block: Block, spec: TableSpec, roles: Roles, key: str, fit: Fit | None = None
) -> Roles:
    """Those of each `member` or `rollcall` that have usual names, unless `attributes` is empty."""
    if spec.attributes == {}:
        return {}
    free = {fold(block.header[at]): [at] for at in reversed(free_columns(block, roles))}
    return {
        attribute: free[name]
        for attribute, names in USUAL[key].items()
        for name in reversed(names)
        if name in free and (not fit or fit(attribute, free[name], roles))
    }


def other_attributes(block: Block, roles: Roles, key: str) -> Roles:
    """All remaining columns, under their names in lower case with underscores.

    Results are passed around, so contact details and birthdays are kept only when named.
    """
    others = {}
    for at in free_columns(block, roles):
        name = "_".join(words(block.header[at]))
        if name and not _PERSONAL.search(name):
            others[f"{key}_{name}" if name in RESERVED_NAMES or name in roles else name] = [at]
    return others


def standardise(table: pd.DataFrame, quality: Quality) -> None:
    """Spell the attributes that the analysis reads as it expects them, or else as unknown."""
    for name, respell in (("is_main", _truth), ("outcome", _outcome), ("majority", _majority)):
        if name in table:
            spelt = {value: respell(value) for value in table[name].unique()}
            unknown = [f"“{value}”" for value in spelt if value and not spelt[value]]
            detail = f"Values of {name} that are not understood, and count as unknown"
            quality.note("Attributes not read", len(unknown), detail, unknown)
            table[name] = table[name].map(spelt).astype("str")


def _truth(value: str) -> str:
    return "true" if fold(value) in TRUE_WORDS else "false" if fold(value) in FALSE_WORDS else ""


def _outcome(value: str) -> str:
    if fold(value) in FALSE_WORDS or _FAILED.intersection(words(value)):
        return "failed"
    return "passed" if fold(value) in TRUE_WORDS or _PASSED.intersection(words(value)) else ""


def _majority(value: str) -> str:
    return str(parse_majority("1/2" if "simple" in words(value) else value) or "")
