"""Names that say who is in a bloc or a wing."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.makeup import NO_PARTY

PARTNER = 0.08
"""A party is in a group's name if it makes up this share of it."""
BULK = 0.8
"""A name stands for the group if it covers this share. Otherwise it ends in "and others"."""
MAX_NAMED = 4
MAX_LISTED = 3
MAX_LETTERS = 45


class Formula(NamedTuple):
    """A group in terms of parties."""

    whole: frozenset[int]
    """Those that have most of their members in it."""
    partial: frozenset[int]
    others: bool

    def holds(self, counts: NDArray, totals: NDArray) -> bool:
        """Whether it is still true, if no longer quite what `find_formula` would say."""
        named, shares = list(self.whole | self.partial), counts[:-1] / counts.sum()
        return bool(
            named
            and all((2 * counts[party] > totals[party]) == (party in self.whole) for party in named)
            and shares[named].min() >= max(PARTNER, np.delete(shares, named).max(initial=0)) / 2
            and shares[named].sum() > (0.5 if self.others else BULK - PARTNER)
            and np.delete(shares, named).max(initial=0) < 1.5 * PARTNER
        )

    def spell_out(self, parties: list[str], counts: NDArray) -> str:
        """For example "Republican + part of Democrat", the most numerous first."""
        named = sorted(self.whole | self.partial, key=lambda party: (-counts[party], party))
        if not self.whole and len(named) > 1:  # Several parts would make a name too long to read.
            most = 2 * counts[named[0]] > counts.sum()
            return f"part of {parties[named[0]]} and others" if most else "cross-party"
        words = [("" if party in self.whole else "part of ") + parties[party] for party in named]
        return " + ".join(words) + (" and others" if self.others and words else "")


def find_formula(counts: NDArray, totals: NDArray) -> Formula:
    """From each party's members in the group, and in all. The last count is of those with none."""
    shares = counts[:-1] / counts.sum()
    if shares.sum() <= 0.5:
        return Formula(frozenset(), frozenset(), True)
    ranked = np.argsort(-shares, kind="stable")[:MAX_NAMED]
    # One party's name alone would be taken for the group's majority.
    at_least = 1 if shares.max() > 0.5 else 2
    named = ranked[: max((shares[ranked] >= PARTNER).sum(), at_least)].tolist()
    whole = frozenset(party for party in named if 2 * counts[party] > totals[party])
    # Strays may go unmentioned, but a whole party is soon missed.
    unnamed = np.delete(shares * np.where(2 * counts > totals, 2, 1)[:-1], named).sum()
    others = shares[named].sum() < BULK or unnamed >= PARTNER
    return Formula(whole, frozenset(named) - whole, bool(others))


def count_parties(codes: NDArray, n_parties: int) -> NDArray[np.intp]:
    """How often each code occurs, with -1 last."""
    return np.bincount(codes % (n_parties + 1), minlength=n_parties + 1)


def name_group(
    prefix: str, group: pd.DataFrame, peers: pd.DataFrame, unaffiliated: bool
) -> tuple[str, int]:
    """A group that no party's name describes: by an attribute, or else by its leading members.

    `group` is in order of prominence. `peers` are those it must be told from, and include it.
    Returns the name, and how many of the leading members are in it.
    """
    trait = _shared_trait(group, peers)
    # "Germany" alone would be taken for all its members.
    prefix = NO_PARTY if trait and unaffiliated else prefix
    name = trait or list_names(group["name"].tolist())
    n_listed = len(group) if len(group) <= MAX_LISTED else MAX_LISTED - 1
    return f"{prefix}: {name}" if prefix else name, 0 if trait else n_listed


def list_names(names: list[str]) -> str:
    """Up to three, or else the first two "and others"."""
    if len(names) > MAX_LISTED:
        names = [*names[: MAX_LISTED - 1], "others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def short_names(members: pd.DataFrame) -> pd.Series:
    """Names fit for a list. "Byrd, Harry" is "Byrd", or "Byrd (Harry)" if there is another.

    >>> names = ["Long, Russell", "Nelson, Earl Benjamin (Ben)", "Nelson, Gaylord"]
    >>> short_names(pd.DataFrame({"name": names, "member": ["1", "2", "3"]})).tolist()
    ['Long', 'Nelson (Ben)', 'Nelson (Gaylord)']
    """
    parts = members["name"].fillna(members["member"]).str.partition(", ")
    surname, given = parts[0], parts[2]
    usual = given.str.extract(r"\((.+)\)", expand=False).fillna(given)
    given = usual.mask((surname + usual).duplicated(keep=False), given)
    return surname.mask(
        surname.duplicated(keep=False) & (given != ""), surname + " (" + given + ")"
    )


def _shared_trait(group: pd.DataFrame, peers: pd.DataFrame) -> str:
    """Such as "Ireland" or "AL, GA, MS": values that cover the group, and mostly lie within it."""
    found = []
    for attribute in group.columns.drop(["member", "name"]):
        inside, everywhere = (Counter(part[attribute].dropna().tolist()) for part in (group, peers))
        own = [value for value, n in inside.items() if n > max(1, everywhere[value] / 2)]
        own.sort(key=lambda value: (-inside[value], value))
        name = ", ".join(own)
        if len(name) <= 2:  # "ID" or "9" says nothing without "state".
            name = f"{attribute} {name}"
        readable = len(own) == 1 or len(name) <= MAX_LETTERS
        if (
            readable
            and sum(inside[value] for value in own) >= BULK * len(group)
            and len(group) < len(peers)
        ):
            found.append((len(own), len(name), name))
    return min(found)[-1] if found else ""
