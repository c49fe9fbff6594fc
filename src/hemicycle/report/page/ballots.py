"""Every ballot of a term, packed for the cards of members and roll calls."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.ballots import ABSTAIN, VOTES
from hemicycle.report.content.terms import TermResults
from hemicycle.report.page.packing import pack

_PART = 1000
"""Roll calls that are packed together, and so are all on the page or all left out."""
_BLOCK = 2**21
"""Ballots that are placed at a time, which bounds the memory."""
_NOT_IN_OFFICE, _FIRST_VOTE, _AGAINST_LINE = ord("."), ord("0"), 4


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
        self.term, self._rollcalls = term, pd.Index(term.rollcalls["rollcall"])
        votes = term.chamber.ballots_in(term.rollcalls).astype("category")
        self.members = pd.Index(sorted(votes["member"].unique()), dtype="str")
        shape = len(self._rollcalls), len(self.members)
        self._letters = np.full(shape, _NOT_IN_OFFICE, np.uint8)
        party_of = np.zeros(shape, np.int16)
        for start in range(0, len(votes), _BLOCK):
            block = votes.iloc[start : start + _BLOCK]
            cells = _locate(self._rollcalls, block["rollcall"]) * len(self.members)
            cells += _locate(self.members, block["member"])
            self._letters.put(cells, _FIRST_VOTE + _locate(pd.Index(VOTES), block["vote"]))
            party_of.put(cells, block["party"].cat.codes)
        deviations = term["deviations"]
        self._mark(term["rebellions"])
        self._mark(deviations[deviations["vote"] == VOTES[ABSTAIN]])
        self.party_spells = pd.DataFrame(
            self._trace_parties(party_of, [*votes["party"].cat.categories, None]),
            columns=["member", "party", "first", "last"],
        )

    def _mark(self, ballots: pd.DataFrame) -> None:
        rows = _locate(self._rollcalls, ballots["rollcall"])
        self._letters[rows, _locate(self.members, ballots["member"])] += _AGAINST_LINE

    def _trace_parties(self, party_of: NDArray[np.int16], names: list) -> Iterator[tuple]:
        positions = self.term.rollcalls.index.to_numpy()
        by_member = party_of.T.copy(), (self._letters != _NOT_IN_OFFICE).T.copy()
        for member, codes, in_office in zip(self.members, *by_member, strict=True):
            rows = np.flatnonzero(in_office)
            for spell in np.split(rows, np.flatnonzero(np.diff(codes[rows])) + 1):
                yield member, names[codes[spell[0]]], *positions[spell[[0, -1]]]

    def pack_parts(self) -> Iterator[tuple[int, str]]:
        """The number of roll calls in each part, and the part, from the latest back."""
        rollcalls = _describe_rollcalls(self.term)
        # Colleagues side by side vote in runs, which pack tighter.
        spells = self.party_spells.drop_duplicates("member", keep="last")
        order = self.members.get_indexer(spells.sort_values(["party", "member"])["member"])
        for stop in range(len(self._rollcalls), 0, -_PART):
            part = slice(max(stop - _PART, 0), stop)
            letters = self._letters[part].take(order, axis=1)
            content = {
                "term": self.term.name,
                "members": self.members[order].tolist(),
                "rollcalls": {name: column[part] for name, column in rollcalls.items()},
                "ballots": letters.tobytes().decode(),
            }
            yield len(letters), pack(content)


def _locate(index: pd.Index, column: pd.Series) -> NDArray[np.intp]:
    """`get_indexer`, looking each distinct value up only once."""
    values = column.astype("category").cat
    return index.get_indexer(values.categories)[values.codes]


def _describe_rollcalls(term: TermResults) -> dict[str, NDArray]:
    """By column, which packs tighter than by row."""
    found = ["outcome", "basis", "n_rebellions", "turned"]
    outcomes = term["outcomes"].set_index("rollcall")[found]
    given = ["rollcall", "position", "date", "title", *VOTES, "topic", "type", "url"]
    rollcalls = term.rollcalls.reindex(columns=given).join(outcomes, on="rollcall")
    urls = rollcalls["url"].astype("str")
    rollcalls = rollcalls.assign(
        date=term.chamber.dates.write(rollcalls["date"]),
        url=urls.where(urls.str.match("(?i)https?://")),  # Any other scheme could run a script.
    ).rename(columns={"rollcall": "id", "n_rebellions": "rebels"})
    return {name: column.to_numpy(object, na_value=None) for name, column in rollcalls.items()}
