from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from hemicycle.analysis.term.blocs.divides import find_divides
from hemicycle.analysis.term.blocs.finding import find_blocs
from hemicycle.analysis.term.blocs.placement import Placement
from hemicycle.analysis.window.ensembles import run_daa
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.ballots import ABSENT, ABSTAIN, NO, NOT_IN_OFFICE, YES
from hemicycle.clustering.partitions import adjusted_rand
from hemicycle.simulation import Scenario, simulate


def window_of(ballots, parties=None):
    ballots = np.array(ballots, np.int8)
    members, rollcalls = (np.array([f"{i:03}" for i in range(n)], object) for n in ballots.shape)
    parties = np.full(len(members), None) if parties is None else np.array(parties, object)
    return Window("w", members, parties, rollcalls, ballots)


def planted(parties, **plan):
    votes, truth = simulate(Scenario(parties=parties, months=1, **plan))
    return window_of(votes["vote"].cat.codes.to_numpy().reshape(-1, len(truth)).T, truth["party"])


def find(window, **settings):
    settings = Analysis(**settings)
    matrix = window.dissimilarities(settings.dissimilarity)
    return find_blocs(window, matrix, run_daa(matrix, settings, window.window_id), settings)


@pytest.mark.parametrize(
    ("parties", "plan"),
    [
        ((55, 45), {}),
        ((238, 92, 64, 56), {}),
        ((238, 92, 64, 56), {"discipline": 1, "absence": 0}),
        ((44, 22, 13, 9, 7, 5), {}),
        ((5, 4), {}),
        ((3, 3), {}),
    ],
)
def test_planted_parties_are_the_blocs_largest_first(parties, plan):
    tables = find(planted(parties, **plan))
    seats = tables["window_blocs"]
    assert adjusted_rand(seats["bloc"], seats["party"]) == 1
    assert np.bincount(seats["bloc"]).tolist() == list(parties)
    assert seats["confidence"].mean() > 0.95
    assert tables["stability"]["n_blocs"].item() == len(parties)


def test_loose_parties_are_found_although_they_leak():
    seats = find(planted((44, 22, 13, 9, 7, 5), discipline=0.92))["window_blocs"]
    assert adjusted_rand(seats["bloc"], seats["party"]) >= 0.95


@pytest.mark.parametrize("metric", ["hamming", "disagreement"])
def test_other_dissimilarities_find_them_too(metric):
    seats = find(planted((45, 35, 20)), dissimilarity=metric)["window_blocs"]
    assert adjusted_rand(seats["bloc"], seats["party"]) == 1


def test_instability_grades_cohesion_and_noise_has_one_bloc():
    cohesive, wavering, noise = (
        find(planted((55, 45), **plan))["stability"].iloc[0]
        for plan in ({}, {"wavering": 0.6}, {"discipline": 0.5})
    )
    assert cohesive["instability"] < 0.05 < wavering["instability"] < 0.7 < noise["instability"]
    assert noise["n_blocs"] == 1


def test_a_unanimous_chamber_is_one_stable_bloc():
    tables = find(window_of(np.full((12, 10), YES)))
    assert tables["stability"].to_dict("records") == [{"instability": 0, "n_blocs": 1}]
    assert tables["window_divides"].empty


def test_a_boycott_makes_a_bloc_but_personal_absence_does_not():
    rng = np.random.default_rng(0)
    ballots = np.full((100, 90), YES)
    ballots[60:, :30] = ABSENT
    ballots[rng.random(ballots.shape) < 0.03] = ABSENT
    ballots[:3, 50:] = ABSENT  # As many absences as the boycotters, but not theirs.
    tables = find(window_of(ballots))
    assert tables["window_blocs"]["bloc"].tolist() == [0] * 60 + [1] * 40
    assert tables["window_divides"]["mostly_attendance"].all()


def test_a_member_halfway_between_blocs_is_doubtful():
    ballots = np.repeat([[YES] * 40, [NO] * 40], 20, axis=0)
    ballots[0, :20] = NO
    confidence = Placement(ballots).confidence(np.repeat([0, 1], 20), np.random.default_rng(0))
    assert 0.3 < confidence[0] < 0.7
    assert (confidence[1:] == 1).all()


def test_blocs_ignore_party_labels():
    window = planted((45, 35, 20), wavering=0.4)
    unlabelled = replace(window, parties=np.full(100, None))
    first, second = (find(w)["window_blocs"].drop(columns="party") for w in (window, unlabelled))
    pd.testing.assert_frame_equal(first, second)


@pytest.mark.filterwarnings("error")
def test_any_small_window_gives_whole_tables():
    rng = np.random.default_rng(0)
    for _ in range(25):
        shape = rng.integers(2, 14), rng.integers(1, 8)
        tables = find(window_of(rng.integers(NOT_IN_OFFICE, ABSENT + 1, shape)))
        seats, (instability, n_blocs) = tables["window_blocs"], tables["stability"].iloc[0]
        assert set(seats["bloc"]) == set(range(int(n_blocs)))
        assert seats["confidence"].between(0, 1).all()
        assert 0 <= instability <= 1


def test_divides_by_hand():
    out = NOT_IN_OFFICE
    ballots = [
        [YES, YES, YES, YES, YES],
        [YES, YES, YES, YES, YES],
        [YES, ABSENT, NO, ABSTAIN, out],
        [YES, YES, NO, out, out],
    ]
    divides = find_divides(window_of(ballots), np.array([0, 0, 1, 1]), 5)
    columns = ["rank", "rollcall", "separation", "yes_a", "absent_b", "mostly_attendance"]
    assert divides[columns].to_numpy().tolist() == [
        [1, "002", 1, 1, 0, False],
        [2, "003", 1, 1, 0, False],
        [3, "001", 0.5, 1, 0.5, True],
    ]
