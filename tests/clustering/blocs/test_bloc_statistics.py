"""The method's parts against plain versions of them."""

from collections import Counter
from itertools import combinations, pairwise, product

import numpy as np
import pytest

from hemicycle.clustering.blocs.contrasts import distance, foretelling_gains, gap, surely_differ
from hemicycle.clustering.blocs.moves import cheapest_paths
from hemicycle.clustering.blocs.steps import Rate
from hemicycle.clustering.blocs.tallies import NONE, Ballots, lines_without_self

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


def test_distance_is_made_of_means_over_pairs(ballots):
    sums = np.zeros(4)
    for column in range(30):
        x, y, z = (cast(ballots, rows, column) for rows in (LABELS == 0, LABELS == 1, slice(None)))
        if min(len(x), len(y)) > 1:
            pairs = [product(x, y), combinations(x, 2), combinations(y, 2), combinations(z, 2)]
            sums += [np.mean([p != q for p, q in some]) for some in pairs]
    between, within_a, within_b, overall = sums
    a, b, _ = ballots.tally(LABELS)
    expected = (between - (within_a + within_b) / 2) / overall
    assert distance(a, b, ballots.disagreement) == pytest.approx(expected, abs=1e-6)


def test_the_gap_follows_from_each_members_place_between_the_groups():
    rng = np.random.default_rng(0)
    in_a = np.arange(11) < 5
    choices = rng.integers(3, size=(2, 40))[in_a * 1].astype(np.int8)
    choices = np.where(rng.random((11, 40)) < 0.3, rng.integers(-1, 3, (11, 40), np.int8), choices)
    chamber = Ballots(choices, np.arange(40), 3)
    gone, length = np.zeros((2, 11))
    for member, column in product(range(11), range(40)):
        own = in_a == in_a[member]
        fellows, rivals = (
            cast(chamber, rows, column) for rows in (own & (np.arange(11) != member), ~own)
        )
        if choices[member, column] != NONE and fellows and len(rivals) > 1:
            goal, origin = (np.eye(3)[votes].mean(axis=0) for votes in (fellows, rivals))
            gone[member] += (np.eye(3)[choices[member, column]] - origin) @ (goal - origin)
            length[member] += (goal - origin) @ (goal - origin)
    way = sum(gone[side].sum() / length[side].sum() for side in (in_a, ~in_a)) - 1
    spreads = [np.cov((gone / length)[s], aweights=length[s], ddof=0) ** 0.5 for s in (in_a, ~in_a)]
    found = gap(chamber.of_members(in_a), chamber.of_members(~in_a))
    assert found == pytest.approx(1 - 2 * sum(spreads) / way, abs=1e-4)


@pytest.mark.parametrize("n_left", [100, 40])
def test_members_who_shade_into_each_other_leave_little_gap_wherever_they_are_cut(n_left):
    left, rng = np.arange(200) < n_left, np.random.default_rng(0)

    def gap_with(empty):
        places = np.linspace(0, 1, 200) + empty * ~left
        yes = places[:, None] < rng.uniform(0, 1 + empty, 1000)
        chamber = Ballots(yes.astype(np.int8), np.arange(1000), 2)
        return gap(chamber.of_members(left), chamber.of_members(~left))

    assert gap_with(0) < 0.12 < 0.5 < gap_with(0.5)


def test_one_sitting_does_not_tell_groups_apart_unless_little_else_was_disputed():
    def differ(apart, disputed):
        choices = np.zeros((40, 9), np.int8)
        choices[:10, apart] = choices[::2, disputed] = 1
        chamber = Ballots(choices, np.arange(9) // 3, 2)
        return surely_differ(*chamber.tally((np.arange(40) < 10) * 1), chamber)

    assert not differ(apart=[0, 1, 2], disputed=[6, 7, 8])
    assert differ(apart=[0, 1, 3], disputed=[6, 7, 8])
    assert differ(apart=[0, 1, 2], disputed=[6])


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


def test_gains_count_ballots_that_the_others_foretell(ballots):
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
    assert foretelling_gains(a, b) == pytest.approx(gains)
