"""Ballots as matrices of members by roll calls: a term's, and a window's."""

from dataclasses import dataclass, replace
from statistics import mode
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.ballots import ABSTAIN, NO, NOT_IN_OFFICE, YES
from hemicycle.clustering.distances import dissimilarities


@dataclass(frozen=True)
class Window:
    """Who voted how in one window. Rows are members and columns are roll calls."""

    window_id: str
    members: NDArray[np.object_]
    parties: NDArray[np.object_]
    """Each member's party at most of their ballots in the window, or None."""
    rollcalls: NDArray[np.object_]
    ballots: NDArray[np.int8]
    """Codes of `hemicycle.ballots`."""
    n_seats: int = 0
    """The size of the chamber when the window's series began, which later data cannot change."""

    @property
    def vectors(self) -> NDArray[np.int8]:
        """Yes is +1, no is -1 and everything else is 0."""
        return as_vectors(self.ballots)

    @property
    def cast(self) -> NDArray[np.bool_]:
        """Where the member took part: yes, no or abstain."""
        return was_cast(self.ballots)

    @property
    def party_codes(self) -> NDArray[np.intp]:
        """A number for each party, in order of name, and -1 for members without one."""
        return pd.factorize(self.parties, sort=True)[0]

    def dissimilarities(self, metric: str) -> NDArray[np.float64]:
        return dissimilarities(self.vectors, metric, known=self.cast)

    def take_members(self, rows: NDArray) -> "Window":
        members, parties, ballots = self.members[rows], self.parties[rows], self.ballots[rows]
        return replace(self, members=members, parties=parties, ballots=ballots)

    def in_vote_order(self) -> "Window":
        """Sorted by votes before ids, so that renaming members changes no result."""
        return self.take_members(vote_order(self.ballots, self.party_codes, self.members))


class Selection(NamedTuple):
    """The members and roll calls of a term that enter a window, by their place in its matrix."""

    rows: NDArray[np.intp]
    columns: NDArray[np.intp]
    n_seats: int


@dataclass(frozen=True)
class Term:
    """Who voted how in one term of one chamber. Rows are members and columns are roll calls."""

    chamber: str
    name: str
    """Empty if the source has no terms."""
    members: pd.DataFrame
    """`member`, `name` and any attributes, ordered by the members' votes."""
    rollcalls: pd.DataFrame
    """The records' columns, in order of time, for the roll calls in which somebody voted."""
    ballots: NDArray[np.int8]
    """Codes of `hemicycle.ballots`."""
    party_codes: NDArray[np.int16]
    """For each ballot, the place in `parties` of the member's party that day, or -1."""
    parties: list[str]
    """In order of name."""
    windows: dict[str, Selection]
    """Those that are usable, by id, in order of time."""

    def window(self, window_id: str) -> Window:
        rows, columns, n_seats = self.windows[window_id]
        ballots = self.ballots.take(columns, axis=1)[rows]
        codes = self.party_codes.take(columns, axis=1)[rows]
        parties = np.array([*self.parties, None], object)[_usual_party(codes, ballots)]
        members = self.members["member"].iloc[rows].to_numpy(object)
        rollcalls = self.rollcalls["rollcall"].iloc[columns].to_numpy(object)
        return Window(window_id, members, parties, rollcalls, ballots, n_seats).in_vote_order()


def was_cast(ballots: NDArray[np.int8]) -> NDArray[np.bool_]:
    """Where a member took part: yes, no or abstain."""
    return (ballots >= YES) & (ballots <= ABSTAIN)


def as_vectors(ballots: NDArray[np.int8]) -> NDArray[np.int8]:
    """Yes is +1, no is -1 and everything else is 0."""
    return (ballots == YES).astype(np.int8) - (ballots == NO)


def vote_order(ballots: NDArray[np.int8], parties: NDArray, members: NDArray) -> NDArray[np.intp]:
    """The order of rows by their votes, then by a number for their party, and last by id."""
    # As one word for each member, which sorts far faster than column by column.
    ballots = np.ascontiguousarray(ballots)
    letters = np.hstack([as_vectors(ballots), ballots]) + ord("b")
    words = letters.view(f"S{letters.shape[1]}").ravel()
    return np.lexsort([pd.factorize(members, sort=True)[0], parties, words])


def _usual_party(codes: NDArray[np.int16], ballots: NDArray[np.int8]) -> NDArray[np.int16]:
    """Each row's commonest code while in office, and of two equally common ones the later."""
    in_office = ballots != NOT_IN_OFFICE
    usual = codes[np.arange(len(codes)), in_office.argmax(axis=1)]
    for row in np.flatnonzero(((codes != usual[:, None]) & in_office).any(axis=1)):
        usual[row] = mode(codes[row, in_office[row]][::-1].tolist())
    return usual
