"""Every ballot of a term, packed for the cards of members and roll calls."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.ballots import ABSTAIN, VOTES
from hemicycle.report.content.terms import TermResults
from hemicycle.report.content.wording import opening
from hemicycle.report.page.packing import pack

_PART = 1000
"""Roll calls that are packed together, and so are all on the page or all left out."""
_NOT_IN_OFFICE, _FIRST_VOTE, _AGAINST_LINE = ord("."), ord("0"), 4
_FACTS = {"topic": "topic: ", "type": ""}


class TermBallots:
    """A term's ballots as a roll calls x members matrix of the letters that ballots.js reads.

    Attributes
    ----------
    members : Index
        The ids of all who were in office.
    party_spells : DataFrame
        `member`, `party` (null for none), and the `first` and `last` roll call's position.
    """

    def __init__(self, term: TermResults) -> None:
        self.term = term
        votes = term.chamber.results["votes"]
        self._rollcalls = pd.Index(term.rollcalls["rollcall"])
        rows = _locate(self._rollcalls, votes["rollcall"])
        votes, rows = votes[["member", "party", "vote"]][rows >= 0], rows[rows >= 0]
        self.members = pd.Index(sorted(votes["member"].unique()), dtype="str")
        cells = rows, _locate(self.members, votes["member"])
        self._letters = np.full((len(self._rollcalls), len(self.members)), _NOT_IN_OFFICE, np.uint8)
        self._letters[cells] = _FIRST_VOTE + _locate(pd.Index(VOTES), votes["vote"])
        deviations = term["deviations"]
        self._mark(term["rebellions"])
        self._mark(deviations[deviations["vote"] == VOTES[ABSTAIN]])
        parties = term.chamber.parties_of(votes).astype("category").cat
        party_of = np.zeros(self._letters.shape, np.int16)
        party_of[cells] = parties.codes
        self.party_spells = pd.DataFrame(
            self._trace_parties(party_of, [*parties.categories, None]),
            columns=["member", "party", "first", "last"],
        )

    def _mark(self, ballots: pd.DataFrame) -> None:
        rows = _locate(self._rollcalls, ballots["rollcall"])
        self._letters[rows, _locate(self.members, ballots["member"])] += _AGAINST_LINE

    def _trace_parties(self, party_of: NDArray[np.int16], names: list) -> Iterator[tuple]:
        positions = self.term.rollcalls.index.to_numpy()
        for member, codes, letters in zip(self.members, party_of.T, self._letters.T, strict=True):
            rows = np.flatnonzero(letters != _NOT_IN_OFFICE)
            for spell in np.split(rows, np.flatnonzero(np.diff(codes[rows])) + 1):
                yield member, names[codes[spell[0]]], *positions[spell[[0, -1]]]

    def pack_parts(self) -> Iterator[tuple[int, str]]:
        """The number of roll calls in each part, and the part, from the latest back."""
        outcomes = self.term["outcomes"].set_index("rollcall")
        rollcalls = self.term.rollcalls.drop(columns="outcome", errors="ignore").join(
            outcomes[["outcome", "basis", "n_rebellions", "turned"]], on="rollcall"
        )
        rollcalls["date"] = self.term.chamber.write_dates(rollcalls["date"])
        rollcalls = rollcalls.astype(object).where(rollcalls.notna(), None)
        # Colleagues side by side vote in runs, which pack tighter.
        spells = self.party_spells.drop_duplicates("member", keep="last")
        order = self.members.get_indexer(spells.sort_values(["party", "member"])["member"])
        for stop in range(len(rollcalls), 0, -_PART):
            part = slice(max(stop - _PART, 0), stop)
            rows = rollcalls.iloc[part].to_dict("records")
            content = {
                "term": self.term.name,
                "members": self.members[order].tolist(),
                "rollcalls": list(map(_describe_rollcall, rows)),
                "ballots": [
                    letters.tobytes().decode() for letters in self._letters[part][:, order]
                ],
            }
            yield len(rows), pack(content)


def _locate(index: pd.Index, column: pd.Series) -> NDArray[np.intp]:
    """`get_indexer`, looking each distinct value up only once."""
    values = column.astype("category").cat
    return index.get_indexer(values.categories).astype(np.int32)[values.codes]


def _describe_rollcall(row: dict[str, Any]) -> dict[str, Any]:
    url = row.get("url") or ""
    result = f"{opening(row['outcome'])} ({row['basis']})." if row["outcome"] else ""
    return {
        "id": row["rollcall"],
        "position": row["position"],
        "date": row["date"],
        "title": row["title"],
        "totals": [row[vote] for vote in VOTES],
        "rebels": row["n_rebellions"],
        "result": result + (" The rebels turned the result." if row["turned"] else ""),
        "facts": " · ".join(lead + row[name] for name, lead in _FACTS.items() if row.get(name)),
        # Any other scheme could run a script.
        "url": url if url.lower().startswith(("https://", "http://")) else "",
    }
