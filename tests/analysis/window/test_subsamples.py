from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from hemicycle import analyse
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.subsamples import Subsampler, run_subsamples, subsample_size
from hemicycle.ballots import ABSENT, ABSTAIN, NO, YES
from hemicycle.simulation import Scenario, simulate

QUICK = {"daa": {"n_paths": 50, "n_runs": 4}, "standardised": {"n_draws": 4}}


def window_of(ballots):
    members, rollcalls = (np.arange(n).astype(str).astype(object) for n in ballots.shape)
    parties = np.full(len(members), None)
    return Window("w", members, parties, rollcalls, ballots.astype(np.int8), len(members))


def tosses(n_members, n_rollcalls):
    return np.random.default_rng(0).integers(YES, NO + 1, (n_members, n_rollcalls))


@pytest.mark.parametrize("n_divisive", [10, 19, 47, 300])
def test_subsamples_have_one_size_repeat_nothing_and_keep_their_groups_apart(n_divisive):
    window = window_of(np.hstack([tosses(120, n_divisive), np.full((120, 30), YES)]))
    group_of = {}
    for _, group, part in Subsampler(window, Analysis()).draw(24):
        rows, columns = part.members.astype(int), part.rollcalls.astype(int)
        assert (len(set(rows)), len(set(columns))) == part.ballots.shape == (80, 10)
        assert np.array_equal(part.ballots, window.ballots[np.ix_(rows, columns)])
        assert columns.max() < n_divisive
        assert all(group_of.setdefault(column, group) == group for column in columns)
    assert len(set(group_of.values())) == min(n_divisive // 10, 12)


def test_abstaining_contests_a_roll_call_and_absence_only_where_it_is_a_position():
    ballots = np.full((100, 4), YES)
    ballots[:4, 0], ballots[:5, 1], ballots[:5, 2], ballots[:30, 3] = NO, NO, ABSTAIN, ABSENT
    assert Subsampler(window_of(ballots), Analysis()).divisive.tolist() == [1, 2]
    duma = Analysis(absence_is_position=True)
    assert Subsampler(window_of(ballots), duma).divisive.tolist() == [1, 2, 3]


def test_every_chamber_has_a_size_that_it_can_fill():
    for asked in (2, 25, 80, 120):
        sizes = [subsample_size(n_seats, asked) for n_seats in range(2, 200)]
        assert sizes == sorted(sizes)
        assert sizes[-1] == asked
        assert all(2 <= size <= n_seats for n_seats, size in enumerate(sizes, start=2))


@pytest.mark.parametrize(
    ("window", "reason"),
    [
        (window_of(tosses(30, 9)), "fewer than 10 divisive roll calls"),
        (replace(window_of(tosses(19, 20)), n_seats=30), "fewer than 20 members who voted often"),
    ],
)
def test_a_window_that_cannot_fill_a_subsample_says_why(window, reason):
    tables = run_subsamples(window, Analysis())
    assert tables["subsamples"].empty
    assert tables["subsample_designs"]["standardised_reason"][0].startswith(reason)


def test_two_perfect_parties_give_one_classification_of_all_that_are_possible():
    window = window_of(np.repeat([[YES], [NO]], 50, axis=0) ^ tosses(1, 20))
    draws = run_subsamples(window, Analysis())["subsamples"]
    assert draws.groupby("method")["complexity"].unique().map(list).to_dict() == {
        "daa": [1 / 550],
        "kmeans": [1 / 100],
    }


@pytest.mark.parametrize(("parties", "size"), [((5, 4), 7), ((17, 13), 20)])
def test_a_small_chamber_has_one_size_and_keeps_its_values_as_it_grows(parties, size):
    votes = simulate(Scenario(parties=parties, months=3, rollcalls=30)).votes
    march = votes["date"] >= "2020-03-01"
    newcomers = votes[march & (votes["party"] == "Party 2")].astype({"member": str})
    newcomers["member"] += " junior"
    early, whole = (
        analyse(data, tables=["complexity"], cores=1, **QUICK).complexity
        for data in (votes[~march], pd.concat([votes, newcomers]))
    )
    assert set(whole["subsample_members"]) == {size}
    assert (
        whole["standardised"].between(whole["standardised_low"], whole["standardised_high"]).all()
    )
    lasting = early.filter(regex="^(standardised(_low|_high)?|null_.*)$")
    pd.testing.assert_frame_equal(lasting, whole[lasting.columns].head(4), check_exact=True)


def test_a_chamber_that_never_divides_has_a_raw_series_and_a_reason():
    votes = simulate(Scenario(parties=(12,), months=2, rollcalls=12, discipline=1)).votes
    wanted = ["complexity", "terms", "complexity_changes", "correlations", "robustness_agreement"]
    results = analyse(votes, tables=wanted, cores=1, robustness={"enabled": True}, **QUICK)
    assert results.complexity["complexity"].notna().all()
    assert set(results.complexity["standardised_reason"]) == {"fewer than 10 divisive roll calls"}
    assert results.terms["standardised"].isna().all()
    assert results.complexity_changes.empty
