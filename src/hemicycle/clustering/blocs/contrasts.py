"""Whether two groups are one, two wings of a bloc, or two blocs."""

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.blocs.tallies import Ballots, Tally
from hemicycle.clustering.blocs.thresholds import FULL_SIZE, SITTING_WEIGHT
from hemicycle.clustering.compiled import kernel

_ONE = np.float32(1)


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
    gains = _gains(a, b)
    sums, squares = ballots.by_sitting(np.stack([gains, gains**2]))
    variance = np.maximum(squares, sums**2 / SITTING_WEIGHT).sum()
    return float(sums.sum() / np.sqrt(variance)) if variance else 0


@kernel
def _gains(a: Tally, b: Tally) -> NDArray[np.float32]:
    """By roll call: how many more ballots go with most others of their group than of both groups.

    Both groups together break a tie within one. A tie that remains counts as half.
    """
    n_options, n_rollcalls = a.shape
    gains = np.zeros(n_rollcalls, np.float32)
    for option in range(n_options):
        # The smallest lead of this option over another, once a ballot for it is left out.
        lead_a = np.full(n_rollcalls, np.inf, np.float32)
        lead_b, lead_both = lead_a.copy(), lead_a.copy()
        for rival in range(n_options):
            if rival != option:
                for j in range(n_rollcalls):
                    in_a, in_b = (
                        a[option, j] - a[rival, j] - _ONE,
                        b[option, j] - b[rival, j] - _ONE,
                    )
                    in_both = np.sign(in_a + in_b + _ONE)
                    lead_a[j] = min(lead_a[j], in_a + in_a + in_both)
                    lead_b[j] = min(lead_b[j], in_b + in_b + in_both)
                    lead_both[j] = min(lead_both[j], in_both)
        for j in range(n_rollcalls):
            gains[j] += a[option, j] * (np.sign(lead_a[j]) - lead_both[j])
            gains[j] += b[option, j] * (np.sign(lead_b[j]) - lead_both[j])
    return gains / np.float32(2)
