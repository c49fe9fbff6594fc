"""Recognising a bloc after an election, or when it parts again from one that it had joined."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from hemicycle.clustering.blocs.thresholds import KINSHIP

MEMORY = 50
"""How many of a chamber's former blocs are remembered: those seen last."""


class _Roster(NamedTuple):
    inside: set[str]
    chamber: set[str]

    def likeness(self, other: "_Roster") -> float:
        """Jaccard's index, among the members who sat at both times."""
        either = (self.inside & other.chamber) | (other.inside & self.chamber)
        return len(self.inside & other.inside) / max(len(either), 1)


def identify_blocs(stretches: pd.DataFrame, spells: pd.DataFrame) -> pd.DataFrame:
    """`chamber`, `term`, `term_bloc` and the number that lasts, `bloc`. Terms come in order.

    A new bloc continues the former one that it is most like, and the latest of equals.
    """
    spells_of = spells.groupby(["chamber", "term"]).indices
    rows: list[tuple[str, str, int, int]] = []
    n_identities = 0
    for chamber, in_chamber in stretches.groupby("chamber", sort=False):
        former: dict[int, _Roster] = {}
        for term, in_term in in_chamber.groupby("term", sort=False):
            sat = spells.iloc[spells_of[chamber, term]]
            ordered = in_term.sort_values(["first_rollcall", "bloc"])
            endings = ordered.drop_duplicates("bloc", keep="last")
            living: dict[int, int] = {}
            for first, born in ordered.drop_duplicates("bloc").groupby("first_rollcall"):
                _retire(living, former, endings[endings["last_rollcall"] < first], sat)
                known = _match(_rosters(born, sat), former)
                for bloc in born["bloc"]:
                    living[bloc] = known.get(bloc, n_identities)
                    n_identities += bloc not in known
                    former.pop(living[bloc], None)
                    rows.append((str(chamber), str(term), bloc, living[bloc]))
            _retire(living, former, endings, sat)
    types = {"chamber": "str", "term": "str", "term_bloc": "int64", "bloc": "int64"}
    return pd.DataFrame(rows, columns=list(types)).astype(types)


def _retire(
    living: dict[int, int], former: dict[int, _Roster], endings: pd.DataFrame, spells: pd.DataFrame
) -> None:
    ended = endings[endings["bloc"].isin(list(living))].sort_values("last_rollcall", kind="stable")
    for bloc, roster in _rosters(ended, spells).items():
        former[living.pop(bloc)] = roster
    for identity in list(former)[:-MEMORY]:
        del former[identity]


def _rosters(stretches: pd.DataFrame, spells: pd.DataFrame) -> dict[int, _Roster]:
    members, blocs = spells["member"].to_numpy(object), spells["bloc"].fillna(-1).to_numpy(int)
    starts, ends = spells[["first_rollcall", "last_rollcall"]].to_numpy().T
    rosters = {}
    for bloc, first, last in stretches[["bloc", "first_rollcall", "last_rollcall"]].to_numpy():
        then = (starts <= last) & (ends >= first)
        rosters[bloc] = _Roster(set(members[then & (blocs == bloc)]), set(members[then]))
    return rosters


def _match(born: dict[int, _Roster], former: dict[int, _Roster]) -> dict[int, int]:
    """The most alike pairs first. An old roster counts for less, as few of its members are left."""
    pairs = sorted(
        (-likeness * np.sqrt(len(new.chamber & old.chamber)), -recency, bloc, identity)
        for bloc, new in born.items()
        for recency, (identity, old) in enumerate(former.items())
        if (likeness := new.likeness(old)) >= KINSHIP
    )
    known: dict[int, int] = {}
    for *_, bloc, identity in pairs:
        if bloc not in known and identity not in known.values():
            known[bloc] = identity
    return known
