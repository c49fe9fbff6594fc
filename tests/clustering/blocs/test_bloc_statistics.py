"""The method's parts against plain versions of them."""

from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
import pytest

from hemicycle.clustering.blocs.confidence import lines_without_self
from hemicycle.clustering.blocs.contrasts import disagreement_within, disagreements, sureness
from hemicycle.clustering.blocs.moves import cheapest_paths
from hemicycle.clustering.blocs.steps import Rate
from hemicycle.clustering.blocs.tallies import NONE, Ballots

LABELS = np.array([0, 0, 0, 0, 1, 1, 1, 2, NONE])


@pytest.fixture(params=range(3))
def ballots(request):
    choices = np.random.default_rng(request.param).integers(-1, 3, (9, 30), dtype=np.int8)
    return Ballots(choices, np.arange(30) // 4, 3)


def cast(ballots, rows, column):
    return [choice for choice in ballots.choices[rows, column] if choice != NONE]


def test_fit_is_the_quadratic_score_of_the_other_members(ballots):
    expected = np.zeros((9, 3))
    for member, group, column in product(range(9), range(3), range(30)):
        if (choice := ballots.choices[member, column]) != NONE:
            everyone = np.bincount(cast(ballots, LABELS != NONE, column), minlength=3)
            others = (group == LABELS) & (np.arange(9) != member)
            counts = np.bincount(cast(ballots, others, column), minlength=3)
            shares = (counts + everyone / everyone.sum()) / (counts.sum() + 1)
            expected[member, group] += 2 * shares[choice] - shares @ shares
    assert ballots.fit(LABELS) == pytest.approx(expected, abs=1e-3)
    assert ballots.fit_by_sitting(LABELS).sum(axis=0) == pytest.approx(expected, abs=1e-3)


def test_a_line_is_the_plurality_of_the_others(ballots):
    lines = lines_without_self(ballots, LABELS)
    for member, column in product(range(8), range(30)):
        others = (LABELS[member] == LABELS) & (np.arange(9) != member)
        first, second = [*Counter(cast(ballots, others, column)).most_common(), (0, 0), (0, 0)][:2]
        assert lines[member, column] == (first[0] if first[1] > second[1] else NONE)


def test_disagreements_are_means_over_pairs(ballots):
    a, b, _ = ballots.tally(LABELS)
    found = disagreements(a, b, disagreement_within(ballots.total()))
    for column in range(30):
        x, y, z = (cast(ballots, rows, column) for rows in (LABELS == 0, LABELS == 1, slice(None)))
        pairs = [product(x, y), combinations(x, 2), combinations(y, 2), combinations(z, 2)]
        enough = min(len(x), len(y)) > 1
        expected = [np.mean([p != q for p, q in some]) if enough else 0 for some in pairs]
        assert found[:, column] == pytest.approx(expected, abs=1e-6)


def test_the_cheapest_path_is_the_cheapest_of_all():
    losses = np.random.default_rng(0).random((6, 10, 3)).astype(np.float32)
    for member, path in enumerate(cheapest_paths(losses, 0.3).T):

        def cost(path, own=losses[:, member]):
            return own[range(6), path].sum() + 0.3 * sum(a != b for a, b in pairwise(path))

        assert cost(path) == pytest.approx(min(map(cost, product(range(3), repeat=6))))


def test_the_range_of_doubt_holds_the_step_and_a_steady_rate_has_none():
    rng, days = np.random.default_rng(0), np.arange(200) * 3
    trials = np.full(200, 2.0)

    def step(chances):
        return Rate(rng.binomial(2, chances) * 1.0, trials, days).find_step(0, 200)

    steps = [step(np.repeat([0.2, 0.8], [80, 120])) for _ in range(100)]
    assert sum(found.earliest <= 80 <= found.latest for found in steps) >= 92
    assert not any(step(np.full(200, 0.5)) for _ in range(100))


def test_sureness_counts_ballots_that_the_others_foretell(ballots):
    def foretold(member, column, *circles):
        """The options that lead in the first circle, and among those in the next."""
        leading = [0, 1, 2]
        for circle in circles:
            counts = Counter(cast(ballots, circle & (np.arange(9) != member), column))
            leading = [o for o in leading if counts[o] == max(counts[p] for p in leading)]
        return (ballots.choices[member, column] in leading) * (1 if len(leading) == 1 else 0.5)

    both = np.isin(LABELS, [0, 1])
    gains = np.zeros(30)
    for member, column in product(range(7), range(30)):
        own = LABELS[member] == LABELS
        gains[column] += foretold(member, column, own, both) - foretold(member, column, both)
    a, b, _ = ballots.tally(LABELS)
    alone = Ballots(ballots.choices, np.arange(30), 3)
    assert sureness(a, b, alone) == pytest.approx(gains.sum() / np.sqrt(gains @ gains), abs=1e-5)
