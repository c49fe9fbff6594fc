"""How sure it is that a member belongs to their bloc."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import betainc

from hemicycle.clustering.blocs.tallies import NONE, Ballots, Labels, line_of, lines_without_self
from hemicycle.clustering.blocs.thresholds import LOYAL, MIN_SITTINGS


def chance_loyal(ballots: Ballots, blocs: Labels) -> NDArray[np.float64]:
    """The chance that a member follows the line of the others in their bloc often enough."""
    line, choices = lines_without_self(ballots, blocs), ballots.choices
    return _chance_above(LOYAL, ballots, choices == line, (choices != NONE) & (line != NONE))


def chance_nearest(ballots: Ballots, blocs: Labels, wings: Labels) -> NDArray[np.float64]:
    """The chance that a member's wing's line, or bloc's, is nearer than any other bloc's."""
    return 1 / (1 + _odds_of_rivals(ballots, blocs, wings).sum(axis=1))


def likeliest_blocs(ballots: Ballots, blocs: Labels, wings: Labels) -> Labels:
    """Each member's own, unless another is likelier. Its size alone must not decide that."""
    odds, lines = _odds_of_rivals(ballots, blocs, wings), line_of(ballots.tally(blocs))
    rivals = np.where(odds.max(axis=1) > 1, odds.argmax(axis=1), blocs)
    for member in np.flatnonzero(rivals != blocs):
        own, other, chosen = lines[blocs[member]], lines[rivals[member]], ballots.choices[member]
        telling = (own != other) & (np.minimum(own, other) != NONE) & (chosen != NONE)
        if np.count_nonzero(ballots.by_sitting(telling)) < MIN_SITTINGS:
            rivals[member] = blocs[member]
    return rivals


def _odds_of_rivals(ballots: Ballots, blocs: Labels, wings: Labels) -> NDArray[np.float64]:
    """By member and other bloc: the odds that its line is the nearer one.

    Before any ballot is seen, a bloc is as likely as it is large.
    """
    wing_line = lines_without_self(ballots, wings)
    own_line = np.where(wing_line == NONE, lines_without_self(ballots, blocs), wing_line)
    choices, sizes = ballots.choices, np.bincount(blocs + 1)
    with_own, has_line = choices == own_line, (choices != NONE) & (own_line != NONE)
    rivals = np.zeros((len(ballots), blocs.max() + 1))
    for bloc, rival in enumerate(line_of(ballots.tally(blocs))):
        compared = has_line & (rival != NONE)
        chance = _chance_above(0.5, ballots, with_own, compared & (with_own != (choices == rival)))
        odds = (1 - chance) / np.maximum(chance, 1e-9) * sizes[bloc + 1] / sizes[blocs + 1]
        rivals[:, bloc] = np.where((blocs != bloc) & compared.any(axis=1), odds, 0)
    return rivals


def sides_with_wing(ballots: Ballots, blocs: Labels, wings: Labels) -> NDArray[np.bool_]:
    """Who went with their wing more often than with the bloc's mainstream, where those differed."""
    mainstream = line_of(ballots.tally(np.where(wings == NONE, blocs, NONE), blocs.max() + 1))[
        blocs
    ]
    wing_line, choices = lines_without_self(ballots, wings), ballots.choices
    counted = (choices != NONE) & (wing_line != NONE) & (mainstream != NONE)
    with_wing, with_mainstream = (counted & (choices == line) for line in (wing_line, mainstream))
    return with_wing.sum(axis=1) > with_mainstream.sum(axis=1)


def _chance_above(rate: float, ballots: Ballots, hits: NDArray, trials: NDArray) -> NDArray:
    """That each member's true rate of hits is above `rate`, if any was as likely beforehand."""
    n_hits, n_trials = (sums.sum(axis=1, dtype=float) for sums in ballots.weigh(hits, trials))
    return betainc(n_trials - n_hits + 1, n_hits + 1, 1 - rate)
