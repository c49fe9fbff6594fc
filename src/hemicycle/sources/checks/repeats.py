"""One ballot for each member and roll call: copies go, and conflicts are refused."""

from typing import NoReturn

import numpy as np
import pandas as pd

from hemicycle.ballots import ABSENT
from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.identity import is_a_name
from hemicycle.sources.checks.members import Voters
from hemicycle.sources.checks.ordering import Ballots
from hemicycle.sources.checks.raw import RawRecords
from hemicycle.sources.checks.settings import CheckSettings
from hemicycle.sources.quality import Quality
from hemicycle.sources.text import fold

_OFTEN = 0.25


class Repeats:
    """Decides between a member's ballots in one roll call.

    `rank` is the final position of each of the reader's roll calls, whose `ids` are in that order.
    """

    def __init__(
        self, raw: RawRecords, rank: np.ndarray, ids: pd.Series, voters: Voters, vote_of: np.ndarray
    ) -> None:
        self._raw, self._rank, self._ids = raw, rank, ids
        self._voters, self._vote_of = voters, vote_of
        self._record, self._party = voters.table[["record", "party"]].to_numpy().T
        self._name = voters.table["name"].map(fold).to_numpy()

    def drop(self, ballots: Ballots, spec: CheckSettings, quality: Quality) -> Ballots:
        """Keep one ballot for each member and roll call, and none if they conflict."""
        member = self._voters.member
        kept = np.ones(len(ballots.code), bool)
        lone, n_conflicting = np.zeros(len(member), np.int64), 0
        for batch, rollcall in ballots.batches():
            voter, code = ballots.voter[batch], ballots.code[batch]
            members = member.take(voter)
            same = (members[1:] == members[:-1]) & (rollcall[1:] == rollcall[:-1])
            if not same.any():
                continue
            again = np.append(False, same)
            kept[batch] = ~again
            # Copied files and rows repeat much of a roll call; a namesake repeats alone.
            few = (
                np.bincount(rollcall[again], minlength=len(ballots.sizes)) <= _OFTEN * ballots.sizes
            )
            lone += np.bincount(voter[again & few[rollcall]], minlength=len(lone))
            differs = (np.diff(voter) != 0) | (np.diff(self._vote_of[code]) != 0)
            starts = np.append(np.flatnonzero(~again), len(again))
            for at in np.unique(np.searchsorted(starts, np.flatnonzero(same & differs) + 1) - 1):
                rivals = slice(starts[at], starts[at + 1])
                kept[batch][rivals] = chosen = self._choose(voter[rivals], code[rivals])
                if not chosen.any():
                    if not spec.drop_conflicts:
                        self._refuse_conflict(rollcall[rivals.start], voter[rivals], code[rivals])
                    n_conflicting += len(chosen)
        if lone.any():
            self._refuse_namesakes(lone, ballots.count_by_voter(len(lone)))
        detail = "A member has ballots in one roll call that disagree; all are left out"
        quality.note("Conflicting ballots", n_conflicting, detail, important=True)
        n_copies = len(kept) - int(kept.sum()) - n_conflicting
        quality.note("Repeated ballots", n_copies, "Copies of another ballot; one is kept")
        return ballots.where(kept)

    def _choose(self, voter: np.ndarray, code: np.ndarray) -> np.ndarray:
        """Which of the ballots to keep: the most telling, or none if they disagree."""
        votes = self._vote_of[code]
        if len(set(self._record[voter])) == len(voter):  # A switcher's other id may be absent.
            agree = len(set(votes.tolist()) - {ABSENT}) <= 1
        else:
            described = (set(column[voter]) - {""} for column in (self._name, self._party))
            agree = len(set(votes.tolist())) == 1 and all(len(kinds) <= 1 for kinds in described)
        best = np.lexsort((self._party[voter] == "", votes == ABSENT))[0]
        return (np.arange(len(voter)) == best) & agree

    def _refuse_conflict(self, rollcall: int, voter: np.ndarray, code: np.ndarray) -> NoReturn:
        rows = self._voters.table.iloc[voter]
        places = self._locate(voter, 10, rollcall=np.flatnonzero(self._rank == rollcall))
        ballots = zip(rows["name"], rows["party"], np.array(self._raw.codes)[code], strict=True)
        versions = " against ".join(sorted({repr(", ".join(filter(None, b))) for b in ballots}))
        raise HemicycleError(
            f"{places}: member {rows['member'].iloc[0]!r} has conflicting ballots in roll call "
            f"{self._ids[rollcall]!r} ({versions}). Remove the wrong row, or give different "
            "people or roll calls their own ids; `drop_conflicts: true` skips them all."
        )

    def _refuse_namesakes(self, lone: np.ndarray, listed: np.ndarray) -> None:
        table = self._voters.table.assign(lone=lone, single=listed - lone)
        counts = table.groupby("member")[["lone", "single"]].transform("sum")
        often = table[(counts["lone"] > 2) & (counts["lone"] >= _OFTEN * counts["single"])]
        for at, member, name in often[["member", "name"]].itertuples():
            if is_a_name(member, name):
                raise HemicycleError(
                    f"{self._locate(at, 2)}: {member!r} is listed twice in {counts['lone'][at]:,} "
                    "roll calls, so two members seem to share the name. Give members ids, or join "
                    "columns as in `columns: {member: [NAME, DISTRICT]}`. If it is one person, "
                    "remove the copies."
                )

    def _locate(self, voter: np.ndarray | int, limit: int, **wanted: np.ndarray) -> str:
        as_read = np.flatnonzero(np.isin(self._voters.number, voter))
        return self._raw.locate(limit, voter=as_read, **wanted)
