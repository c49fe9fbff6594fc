"""Using attributes: another grouping in place of party, and a chamber's roll calls by topic."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from hemicycle.analysis.vectors import Term
from hemicycle.ballots import NOT_IN_OFFICE, VOTES
from hemicycle.errors import HemicycleError

MAX_SUBSETS = 100
"""The Comparative Agendas Project has 21 major topics."""


def regroup(term: Term, group_by: tuple[str, ...]) -> Term:
    """With a member's attribute as their party, unless parties are to stay."""
    for name in group_by:
        if name != "party":
            _check_attribute(name, term.members.drop(columns=["member", "name"]), "group_by")
    if "party" in group_by:
        return term
    codes, labels = pd.factorize(term.members[group_by[0]], sort=True)
    each_ballot = np.where(term.ballots == NOT_IN_OFFICE, -1, codes[:, None].astype(np.int16))
    return replace(term, party_codes=each_ballot, parties=list(labels))


def split_chambers(
    rollcalls: pd.DataFrame, split_by: str | None
) -> Iterator[tuple[str, pd.DataFrame, dict[str, str | None]]]:
    """Each chamber's name and roll calls, and after it those with each value of an attribute.

    With them come the columns that tell such a subset from its chamber.
    """
    if split_by:
        records = ["rollcall", "date", "chamber", "term", "title", *VOTES]
        _check_attribute(split_by, rollcalls.drop(columns=records), "split_by")
        if (n_values := rollcalls[split_by].nunique()) > MAX_SUBSETS:
            raise HemicycleError(
                f"split_by: {split_by} has {n_values:,} values, and the limit is {MAX_SUBSETS}. "
                "Choose some with `keep`, or join broader ones from a side table."
            )
    for chamber, sittings in rollcalls.groupby("chamber"):
        yield chamber, sittings, {"subset_of": chamber, "subset": None} if split_by else {}
        for value, part in sittings.groupby(split_by) if split_by else ():
            name = ", ".join(filter(None, (chamber, f"{split_by}: {value}")))
            yield name, part, {"subset_of": chamber, "subset": value}


def _check_attribute(name: str, attributes: pd.DataFrame, setting: str) -> None:
    if name not in attributes:
        known = f"There is {', '.join(attributes)}" if attributes.shape[1] else "There are none"
        raise HemicycleError(
            f"{setting}: {name!r} is no such attribute. {known}; `attributes` adds more."
        )
