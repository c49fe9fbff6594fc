"""Whether two groups are one, two wings of a bloc, or two blocs."""

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.blocs.tallies import Ballots, Tally
from hemicycle.clustering.blocs.thresholds import FULL_SIZE, SITTING_WEIGHT


def disagreement_within(tally: Tally) -> NDArray[np.float32]:
    """By roll call: the chance that two of the group's voters chose differently."""
    n = tally.sum(axis=-2)
    return (n * n - (tally * tally).sum(axis=-2)) / np.maximum(n * (n - 1), 1)


def disagreements(a: Tally, b: Tally, overall: NDArray[np.float32]) -> NDArray[np.float32]:
    """Four rows by roll call: between the groups, within each, and in the whole chamber.

    All are 0 where either group has fewer than two voters.
    """
    n_a, n_b = a.sum(axis=0), b.sum(axis=0)
    between = 1 - (a * b).sum(axis=0) / np.maximum(n_a * n_b, 1)
    rows = [between, disagreement_within(a), disagreement_within(b), overall]
    return np.stack(rows) * (np.minimum(n_a, n_b) > 1)


def separation(sums: NDArray[np.float32], size_a: float, size_b: float) -> float:
    """How far apart two groups stand, from the sums of their `disagreements`.

    It multiplies the gap (is there clear water between them, or do they shade into each other?) by
    their distance on the chamber's scale (does it matter?).
    """
    between, *within, _ = sums
    if between <= max(within):
        return 0
    gap = 1 - max(within) / between
    small, large = sorted([size_a, size_b])
    return float(gap * excess(sums) * min(1, small / min(FULL_SIZE, 2 * large)))


def excess(sums: NDArray[np.float32]) -> float:
    """What two groups disagree beyond what each does within, as a share of the chamber's."""
    between, within_a, within_b, overall = sums
    return float((between - (within_a + within_b) / 2) / overall) if overall else np.inf


def sureness(a: Tally, b: Tally, ballots: Ballots) -> float:
    """By how many standard errors two groups' own lines foretell more ballots than a common one."""
    both = a + b
    gains = _foretold(a, both) + _foretold(b, both) - _foretold(both, both)
    sums, squares = ballots.by_sitting(np.stack([gains, gains**2]))
    variance = np.maximum(squares, sums**2 / SITTING_WEIGHT).sum()
    return float(sums.sum() / np.sqrt(variance)) if variance else 0


def _foretold(tally: Tally, wider: Tally) -> NDArray[np.float32]:
    """By roll call: the ballots that go with most of the group's others. `wider` breaks ties."""
    tie_break = 0.5 / np.maximum(wider.sum(axis=0), 1)
    support = tally + tie_break * wider
    foretold = np.zeros(tally.shape[1], np.float32)
    for option, count in enumerate(tally):
        rivals = np.delete(support, option, axis=0).max(axis=0, initial=0)
        lead = (support[option] - 1 - tie_break - rivals) / tie_break
        foretold += count * (1 + np.sign(lead.round())) / 2
    return foretold
