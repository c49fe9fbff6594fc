"""Roll calls that do not list the whole chamber."""

import random

import pytest

FLOOR = range(20)


def table(rosters, absent=(), chamber=lambda number: ""):
    rows = [
        f"2021-03-{1 + n // 4:02},{n},{chamber(n)},{m},{'absent' if m in absent else 'yes'}\n"
        for n, roster in enumerate(rosters)
        for m in roster
    ]
    return "date,rollcall,chamber,member,vote\n" + "".join(rows)


def sizes(result):
    return list(result.rollcalls[["yes", "absent"]].sum(axis=1))


def turnouts(seed):
    rng = random.Random(seed)
    return [[0, *rng.sample(FLOOR[1:], rng.randint(3, 19))] for _ in range(60)]


@pytest.mark.parametrize("seed", range(5))
def test_a_chair_listed_as_absent_does_not_stop_inference(read, seed):
    result = read(table([FLOOR, *turnouts(seed), FLOOR], absent=[0]))
    assert (sizes(result), result.important) == ([20] * 62, {})


def test_a_leave_is_no_absence_where_absentees_are_listed(read):
    assert sizes(read(table([FLOOR, FLOOR[:-1], FLOOR], absent=[0]))) == [20, 19, 20]


def test_each_chamber_is_judged_by_its_own_lists(read):
    rosters = [FLOOR, [30, 31, 32], FLOOR[:-1], [30, 31], FLOOR, [30, 31, 32]]
    result = read(table(rosters, absent=[0], chamber=lambda n: "LU"[n % 2]))
    assert sizes(result) == [20, 3, 19, 3, 20, 3]


def test_committees_are_left_out_where_the_floor_lists_everyone(read):
    joint = [*FLOOR[:7], *range(50, 58)]
    text = table([FLOOR, FLOOR[:5], FLOOR[9:16], joint] * 5, absent=[0])
    result = read(text)
    assert (sizes(result), len(result.names)) == ([20] * 5, 20)
    assert (result.quality["Roll calls left out"], result.quality["Ballots left out"]) == (15, 135)
    assert list(result.important) == ["Roll calls left out"]
    assert len(read(text, min_ballots=1).rollcalls) == 20


def test_a_walkout_is_not_taken_for_a_committee(read):
    result = read(table([FLOOR, FLOOR[:9], FLOOR] * 5))
    assert (sizes(result), result.important) == ([20] * 15, {})


def test_a_few_damaged_lists_are_not_taken_for_a_committee(read):
    result = read(table([FLOOR] * 40 + [FLOOR[:4]] * 3 + [FLOOR] * 40, absent=[0]))
    assert (len(result.rollcalls), result.quality["Small roll calls"]) == (83, 3)


@pytest.mark.parametrize("step", [1, -1])
def test_a_chamber_that_changes_size_is_not_taken_for_a_committee(read, step):
    result = read(table(([FLOOR[:5]] * 4 + [FLOOR[:6]] * 4 + [FLOOR] * 4)[::step], absent=[0]))
    assert (len(result.rollcalls), result.important) == (12, {})


def test_a_smaller_chamber_is_not_taken_for_a_committee(read):
    result = read(table([FLOOR, range(50, 57)] * 5))
    assert (len(result.rollcalls), len(result.names)) == (10, 27)
    assert list(result.important) == ["Roll calls of other members"]


@pytest.mark.parametrize("newest_first", [False, True])
@pytest.mark.parametrize("lost", [3, 17])
@pytest.mark.parametrize("n_rollcalls", [6, 40])
def test_a_file_cut_short_is_noted(read, newest_first, lost, n_rollcalls):
    header, *rows = table([FLOOR] * n_rollcalls).splitlines(keepends=True)
    rows = rows[::-1] if newest_first else rows
    assert not read(header + "".join(rows)).important
    result = read(header + "".join(rows[:-lost]))
    assert list(result.important) == ["Last roll call cut short"]
    assert f"({20 - lost} against at least 20)" in result.important["Last roll call cut short"]
