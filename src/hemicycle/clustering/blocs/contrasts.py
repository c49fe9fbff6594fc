"""Whether two groups are one, two wings of a bloc, or two blocs."""

import numpy as np
from numpy.typing import NDArray

from hemicycle.clustering.blocs.tallies import NONE, Ballots, Tally, disagreement_within, line_of
from hemicycle.clustering.blocs.thresholds import FULL_SIZE, LEAST_GAP, OFTEN, SURE
from hemicycle.clustering.compiled import kernel

_ONE = np.float32(1)


def separation(a: Ballots, b: Ballots, chamber: Ballots) -> float:
    """How far apart two groups stand. It is NaN if they never voted on the same question.

    It multiplies their `distance` (does it matter?), the `gap` (is there clear water between them?)
    and the smaller one's `weight` (is it more than a few rebels?).
    """
    reach = distance(a.total, b.total, chamber.disagreement) * weight(len(a), len(b), len(chamber))
    return float(reach * max(gap(a, b), LEAST_GAP) if reach > 0 else reach)


def distance(a: Tally, b: Tally, overall: NDArray[np.float32]) -> float:
    """What two groups disagree beyond what each does within, as a share of `overall`, or NaN."""
    n_a, n_b = a.sum(axis=0), b.sum(axis=0)
    between = 1 - (a * b).sum(axis=0) / np.maximum(n_a * n_b, 1)
    excess = between - (disagreement_within(a) + disagreement_within(b)) / 2
    compared = np.minimum(n_a, n_b) > 1
    scale = float(overall @ compared)
    return float(excess @ compared) / scale if scale else np.nan


def weight(size_a: int, size_b: int, n_members: int) -> float:
    """How near the smaller group is to `FULL_SIZE`. One member alone has no weight."""
    return min(1, (min(size_a, size_b) - 1) / np.clip(FULL_SIZE, n_members / 10, n_members / 2))


def gap(a: Ballots, b: Ballots) -> float:
    """The share of the way from one group's centre to the other's on which no member stands.

    A group is taken to reach two standard deviations from its centre. Wherever one cuts a party
    whose members shade into each other, the gap is then `LEAST_GAP` or less.
    """
    (centre_a, spread_a), (centre_b, spread_b) = _place(a, b.total), _place(b, a.total)
    way = centre_a + centre_b - 1
    return 1 - 2 * (spread_a + spread_b) / way if way > 0 else 0


def _place(group: Ballots, rival: Tally) -> tuple[float, float]:
    """The mean and standard deviation of members' places, from a rival (0) to their fellows (1)."""
    n_own, n_rival = group.total.sum(axis=0), rival.sum(axis=0)
    ballot = np.eye(group.n_options, dtype=np.float32)[:, :, None]
    origin = rival / np.maximum(n_rival, 1)
    way = (group.total - ballot) / np.maximum(n_own - 1, 1) - origin
    way *= np.minimum(n_own, n_rival) > 1
    worth = np.stack([(part * way).sum(axis=1).T for part in (ballot - origin, way)], axis=-1)
    gone, length = _sum_ballots(group.choices, np.ascontiguousarray(worth)).T
    if not (telling := length > 0).any():
        return 0, 0
    places, weights = gone[telling] / length[telling], length[telling]
    centre = np.average(places, weights=weights)
    return centre, np.sqrt(np.average((places - centre) ** 2, weights=weights))


@kernel
def _sum_ballots(choices: NDArray[np.int8], values: NDArray[np.float32]) -> NDArray[np.float64]:
    """By member: the sums of two values that each option has in each roll call."""
    sums = np.zeros((len(choices), 2))
    for member, row in enumerate(choices):
        first = second = 0.0
        for rollcall, option in enumerate(row):
            if option != NONE:
                first += values[rollcall, option, 0]
                second += values[rollcall, option, 1]
        sums[member] = first, second
    return sums


def vote_apart(a: Tally, b: Tally, ballots: Ballots) -> bool:
    """Whether groups surely differ in the votes they cast. A few may be away for any reason."""
    lines = line_of(np.stack([a, b]))
    compared = ((lines != NONE) & (lines < ballots.n_votes)).all(axis=0)
    often = (lines[0] != lines[1])[compared].sum() >= OFTEN * compared.sum()
    return bool(often) and surely_differ(a[: ballots.n_votes], b[: ballots.n_votes], ballots)


def surely_differ(a: Tally, b: Tally, ballots: Ballots) -> bool:
    """Whether two groups' own lines surely foretell more ballots than a common line.

    Any one sitting divides the members somehow. So the best is left out, and the others must agree,
    unless they hold less disagreement than it does.
    """
    gains = foretelling_gains(a, b)
    if gains.any():
        others = ballots.sitting != ballots.by_sitting(gains).argmax()
        if ballots.disagreement @ others >= ballots.disagreement @ ~others:
            gains = gains[others]
    return bool(gains.sum() > SURE * np.sqrt(np.abs(gains).sum()))


@kernel
def foretelling_gains(a: Tally, b: Tally) -> NDArray[np.float32]:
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
