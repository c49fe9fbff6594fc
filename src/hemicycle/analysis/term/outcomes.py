"""Which side won each roll call, and whether other ballots would have changed that."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from hemicycle.analysis.term.lines import Lines
from hemicycle.ballots import NO, VOTES, YES
from hemicycle.errors import HemicycleError
from hemicycle.sources.majorities import Majority, parse_majority

_NEITHER = len(VOTES)


@dataclass(frozen=True)
class Outcomes:
    """The results of a term's roll calls. Every array has an entry for each."""

    passed: NDArray[np.bool_]
    tied: NDArray[np.bool_]
    """A tie of which the source gives no outcome. Chambers break ties in different ways."""
    basis: NDArray[np.str_]
    """What the result rests on, in words."""
    yes: NDArray[np.int64]
    needed: NDArray[np.float64]
    """The fewest yes votes that pass. NaN if the known majority does not explain the result."""
    tie: NDArray[np.float64]
    """The number of yes votes that makes a tie. NaN if a tie would not matter."""

    @classmethod
    def of(cls, rollcalls: pd.DataFrame, lines: Lines, absence_is_position: bool) -> Self:
        """Use the source's `outcome`, or else its `majority`, or else a simple majority.

        Where not voting is a position, that is a majority of the members in office.
        """
        given = rollcalls.reindex(columns=["outcome", "majority"]).astype("str")
        outcome = given["outcome"].str.strip().str.lower()
        has_outcome = outcome.isin(["passed", "failed"]).to_numpy()
        assumed = "1/2 of members" if absence_is_position else "1/2"
        codes, texts = pd.factorize(given["majority"].fillna(assumed))
        rules = np.array([_required(text) for text in texts], int).reshape(-1, 3)
        numerator, denominator, base = rules[codes].T

        counts = lines.counts.sum(axis=1)
        yes = counts[YES]
        bar = numerator * np.choose(base, [*counts.cumsum(axis=0)[NO:], 1]) / denominator
        simple = 2 * numerator == denominator
        needed = np.maximum(np.where(simple, np.floor(bar) + 1, np.ceil(bar)), 1)
        passed = np.where(has_outcome, (outcome == "passed").to_numpy(), yes >= needed)
        tie = np.where(simple & (base == 0), bar, np.nan)
        needed -= passed & (yes == tie)  # A casting vote.
        tied = ~has_outcome & (yes == tie) & (yes > 0)
        needed[tied | (passed != (yes >= needed))] = np.nan
        basis = np.select(
            [has_outcome, given["majority"].notna().to_numpy()],
            ["outcome given", "majority given"],
            "majority of members assumed" if absence_is_position else "simple majority assumed",
        )
        return cls(passed, tied, basis, yes, needed, tie)

    @property
    def winning_side(self) -> NDArray[np.int64]:
        """YES or NO, or in a tie a side that nobody takes."""
        return np.select([self.tied, self.passed], [_NEITHER, YES], NO)

    @property
    def losing_side(self) -> NDArray[np.int64]:
        return np.select([self.tied, self.passed], [_NEITHER, NO], YES)

    def can_tell(self, swing: NDArray) -> NDArray[np.bool_]:
        """Whether the result is known if `swing` members go from no to yes (or back, if < 0).

        A new tie is not.
        """
        return (swing == 0) | (~np.isnan(self.needed) & (self.yes + swing != self.tie))

    def reversed_by(self, swing: NDArray) -> NDArray[np.bool_]:
        """Whether that swing is known to give the other result."""
        differs = (self.yes + swing >= self.needed) != self.passed
        return (swing != 0) & self.can_tell(swing) & differs


def _required(text: str) -> Majority:
    if not (majority := parse_majority(text)):
        raise HemicycleError(
            f'A roll call has "{text}" as its majority. Write the share of the yes and no votes '
            'that is needed, as "2/3", or else as "1/2 of those present", "3/5 of members" or '
            '"at least 226".'
        )
    return majority
