"""How sure it is that a member belongs to their bloc."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc

from hemicycle.clustering.blocs.tallies import NONE, Ballots, Labels, line_of, line_of_others
from hemicycle.clustering.blocs.thresholds import LOYAL


def measure_confidence(ballots: Ballots, blocs: Labels, wings: Labels) -> NDArray[np.float64]:
    """The chance that a member is loyal to their bloc's line, and nearer to it than to any other.

    A wing's members are nearer if they go with the wing. No line counts the member's own ballot.
    """
    bloc_line = lines_without_self(ballots, blocs)
    wing_line = lines_without_self(ballots, wings)
    own_line = np.where(wing_line == NONE, bloc_line, wing_line)
    choices = ballots.choices
    cast = choices != NONE
    loyal = _chance_above(LOYAL, ballots, choices == bloc_line, cast & (bloc_line != NONE))
    nearest = np.ones(len(ballots))
    with_own, has_line = choices == own_line, cast & (own_line != NONE)
    for bloc, rival in enumerate(line_of(ballots.tally(blocs))):
        telling = has_line & (with_own != (choices == rival)) & (rival != NONE)
        contender = (blocs != bloc) & (has_line & (rival != NONE)).any(axis=1)
        chance = _chance_above(0.5, ballots, with_own, telling)
        nearest = np.where(contender, np.minimum(nearest, chance), nearest)
    return loyal * nearest


def sides_with_wing(ballots: Ballots, blocs: Labels, wings: Labels) -> NDArray[np.bool_]:
    """Who went with their wing more often than with the bloc's mainstream, where those differed."""
    mainstream = line_of(ballots.tally(np.where(wings == NONE, blocs, NONE), blocs.max() + 1))[
        blocs
    ]
    wing_line, choices = lines_without_self(ballots, wings), ballots.choices
    counted = (choices != NONE) & (wing_line != NONE) & (mainstream != NONE)
    with_wing, with_mainstream = (counted & (choices == line) for line in (wing_line, mainstream))
    return with_wing.sum(axis=1) > with_mainstream.sum(axis=1)


def lines_without_self(ballots: Ballots, labels: Labels) -> NDArray[np.int8]:
    """By member and roll call: the line of the others in their group."""
    lines = np.full_like(ballots.choices, NONE)
    for group, tally in enumerate(ballots.tally(labels)):
        if (rows := labels == group).any():
            lines[rows] = line_of_others(tally, ballots.choices[rows])
    return lines


def _chance_above(rate: float, ballots: Ballots, hits: NDArray, trials: NDArray) -> NDArray:
    """That each member's true rate of hits is above `rate`, if any was as likely beforehand."""
    n_hits, n_trials = (sums.sum(axis=1, dtype=float) for sums in ballots.weigh(hits, trials))
    return betainc(n_trials - n_hits + 1, n_hits + 1, 1 - rate)
