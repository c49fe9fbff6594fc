"""A window's ballots as a matrix."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.settings import WindowSettings
from hemicycle.analysis.windows import Period
from hemicycle.ballots import ABSTAIN, NO, NOT_IN_OFFICE, VOTES, YES
from hemicycle.clustering.distances import check_size, dissimilarities


@dataclass(frozen=True)
class Window:
    """Who voted how in one window. Rows are members and columns are roll calls."""

    window_id: str
    members: NDArray[np.object_]
    parties: NDArray[np.object_]
    """Each member's party at their last ballot in the window, or None."""
    rollcalls: NDArray[np.object_]
    ballots: NDArray[np.int8]
    """Codes of `hemicycle.ballots`."""

    @property
    def vectors(self) -> NDArray[np.int8]:
        """Yes is +1, no is -1 and everything else is 0."""
        return (self.ballots == YES).astype(np.int8) - (self.ballots == NO)

    @property
    def cast(self) -> NDArray[np.bool_]:
        """Where the member took part: yes, no or abstain."""
        return (self.ballots >= YES) & (self.ballots <= ABSTAIN)

    @property
    def party_codes(self) -> NDArray[np.intp]:
        """A number for each party, in order of name, and -1 for members without one."""
        return pd.factorize(self.parties, sort=True)[0]

    def dissimilarities(self, metric: str) -> NDArray[np.float64]:
        return dissimilarities(self.vectors, metric, known=self.cast)

    def take_members(self, rows: NDArray) -> "Window":
        members, parties, ballots = self.members[rows], self.parties[rows], self.ballots[rows]
        return Window(self.window_id, members, parties, self.rollcalls, ballots)

    def in_vote_order(self) -> "Window":
        """Sorted by votes before ids, so that renaming members changes no result."""
        # As one word for each member, which sorts far faster than column by column.
        letters = np.ascontiguousarray(np.hstack([self.vectors, self.ballots]) + ord("b"))
        words = letters.view(f"S{letters.shape[1]}").ravel()
        ids = pd.factorize(self.members, sort=True)[0]
        return self.take_members(np.lexsort([ids, self.party_codes, words]))


class BallotBox:
    """A table of ballots, from which windows are drawn without searching it again."""

    def __init__(self, votes: pd.DataFrame) -> None:
        rollcall, member, party = (
            votes[column].astype("category").cat for column in ("rollcall", "member", "party")
        )
        self._rollcalls = rollcall.categories
        self._members = member.categories.to_numpy(object)
        self._parties = np.append(party.categories.to_numpy(object), [None])  # at code -1
        vote = votes["vote"].astype("category").cat.set_categories(VOTES).cat
        numbers = rollcall.codes.to_numpy()
        in_order = (numbers[1:] >= numbers[:-1]).all()
        order = slice(None) if in_order else np.argsort(numbers, kind="stable")
        self._member, self._party, self._vote = (
            column.codes.to_numpy()[order] for column in (member, party, vote)
        )
        # Roll call `r` has the rows from `starts[r]` up to `starts[r + 1]`.
        every = np.arange(len(self._rollcalls), dtype=numbers.dtype)
        self._starts = [*np.searchsorted(numbers[order], every).tolist(), len(votes)]

    def draw(self, period: Period, settings: WindowSettings) -> tuple[Window, int]:
        """The period's window, and how many members were too seldom there to enter it."""
        numbers = self._rollcalls.get_indexer(period.rollcalls)
        rows_of = [slice(self._starts[number], self._starts[number + 1]) for number in numbers]
        present = np.zeros(len(self._members), bool)
        for rows in rows_of:
            present[self._member[rows].astype(np.intp)] = True
        position = np.cumsum(present) - 1
        ballots = np.full((present.sum(), len(rows_of)), NOT_IN_OFFICE, np.int8)
        last_party = np.full(len(ballots), -1, self._party.dtype)
        for column, rows in zip(ballots.T, rows_of, strict=True):
            voters = position.take(self._member[rows])
            column[voters] = self._vote[rows]
            last_party[voters] = self._party[rows]
        rollcalls = np.array(period.rollcalls, object)
        everyone = Window(
            period.window_id, self._members[present], self._parties[last_party], rollcalls, ballots
        )
        enters = ((ballots != NOT_IN_OFFICE).mean(axis=1) >= settings.min_in_office) & (
            everyone.cast.mean(axis=1) >= settings.min_voting
        )
        check_size(int(enters.sum()))
        return everyone.take_members(enters).in_vote_order(), int((~enters).sum())


def why_unusable(window: Window, settings: WindowSettings) -> str | None:
    """Why the window can have no value, if it cannot."""
    if len(window.rollcalls) < settings.min_rollcalls:
        return f"fewer than {settings.min_rollcalls} roll calls"
    if len(window.members) < 2:
        return "fewer than 2 members who voted often enough"
    return None
