from itertools import combinations

import igraph
import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.baseline import analyse_with_kmeans
from hemicycle.analysis.window.ensembles import analyse_with_daa, run_daa
from hemicycle.analysis.window.families import restore_family
from hemicycle.analysis.window.neighbourhood import lay_out_graph
from hemicycle.analysis.window.nulls import draw_nulls, shuffle_ballots
from hemicycle.analysis.window.robustness import vary_settings
from hemicycle.analysis.window.subsamples import run_subsamples
from hemicycle.analysis.window.yardsticks import measure_cohesion, party_modularity
from hemicycle.ballots import ABSENT, ABSTAIN, NO, NOT_IN_OFFICE, YES

SETTINGS = Analysis(daa={"n_paths": 300}, nulls={"n_draws": 4}, standardised={"n_draws": 4})


def window_of(ballots, parties):
    ballots = np.array(ballots, np.int8)
    members, rollcalls = (np.arange(n).astype(str).astype(object) for n in ballots.shape)
    return Window("w", members, np.array(list(parties), object), rollcalls, ballots, len(members))


def random_window(seed):
    ballots = np.random.default_rng(seed).integers(NOT_IN_OFFICE, ABSENT + 1, (24, 30))
    return window_of(ballots, ["A"] * 12 + ["B"] * 9 + [None] * 3)


def standardised(window, settings):
    draws = run_subsamples(window, settings)["subsamples"].query("method == 'daa'")
    return draws.groupby("group")["complexity"].mean().mean()


def daa_tables(window):
    return analyse_with_daa(window, SETTINGS, dissimilarities=window.dissimilarities("euclidean"))


@pytest.mark.parametrize("absences_move", [False, True])
def test_a_shuffle_keeps_each_partys_tally_and_who_was_there(absences_move):
    window = random_window(0)
    groups, before = window.party_codes, window.ballots
    after = shuffle_ballots(window, groups, absences_move, np.random.default_rng(0)).ballots
    for group in (0, 1):
        rows = groups == group
        assert np.array_equal(np.sort(before[rows], axis=0), np.sort(after[rows], axis=0))
        assert not np.array_equal(before[rows], after[rows])
    assert np.array_equal(before[groups < 0], after[groups < 0])
    assert np.array_equal(before == NOT_IN_OFFICE, after == NOT_IN_OFFICE)
    assert np.array_equal(before == ABSENT, after == ABSENT) != absences_move


def test_a_shuffle_favours_no_member():
    window = window_of(np.repeat([[YES], [NO], [NO], [NO]], 4000, axis=1), "AAAA")
    after = shuffle_ballots(window, window.party_codes, False, np.random.default_rng(0))
    assert (after.ballots == YES).mean(axis=1) == pytest.approx([0.25] * 4, abs=0.03)


def test_parties_lie_below_the_chambers_band_but_not_below_their_own():
    rng = np.random.default_rng(0)
    party = np.repeat(np.arange(6), 25)
    ballots = rng.integers(0, 2, (6, 60))[party] ^ (rng.random((150, 60)) < 0.02)
    window = window_of(ballots, party.astype(str))
    observed = standardised(window, SETTINGS)
    draws = draw_nulls(window, SETTINGS)["nulls"]
    by_null = draws.groupby("null")["complexity"]
    assert observed < by_null.min()["chamber"] - 0.15
    assert observed == pytest.approx(by_null.mean()["party"], abs=0.08)


def test_without_parties_only_what_needs_none_is_reported():
    window = window_of(random_window(1).ballots, [None] * 24)
    assert set(draw_nulls(window, SETTINGS)["nulls"]["null"]) == {"chamber"}
    assert daa_tables(window)["comparison"]["ari_with_parties"].isna().all()
    tables = measure_cohesion(window, SETTINGS)
    assert tables["cohesion"].empty
    assert tables["yardsticks"].dropna(axis=1).columns.tolist() == ["attendance"]


def test_rice_agreement_and_attendance_by_hand():
    left = [[YES, YES], [YES, ABSTAIN], [YES, ABSENT], [NO, NOT_IN_OFFICE]]
    tables = measure_cohesion(window_of([*left, [NO, ABSENT]], "LLLLR"), SETTINGS)
    cohesion = tables["cohesion"].set_index("party")
    assert cohesion.loc["L"].tolist() == pytest.approx(
        [4, (2 / 4 + 1) / 2, (5 / 8 + 1 / 4) / 2, 6 / 7]
    )
    assert cohesion.loc["R"].tolist() == [1, 1, 1, 0.5]
    assert tables["yardsticks"]["rice"][0] == pytest.approx((4 * 0.75 + 1) / 5)


def test_modularity_equals_igraphs():
    window = random_window(2)
    pairs = list(combinations(range(21), 2))
    both = [window.cast[i] & window.cast[j] for i, j in pairs]
    weights = [
        np.mean((window.ballots[i] == window.ballots[j])[cast])
        for (i, j), cast in zip(pairs, both, strict=True)
    ]
    expected = igraph.Graph(pairs).modularity([0] * 12 + [1] * 9, weights)
    assert party_modularity(window) == pytest.approx(expected)


def test_the_comparison_equals_scikit_learns_scores():
    window = random_window(3)
    tables = daa_tables(window)
    family = restore_family(tables["families"], tables["runs"], 24)
    runs = family.classifications[family.essential[:, 2]]
    row = tables["comparison"].set_index("n_classes").loc[4]
    between = np.mean([adjusted_rand_score(*pair) for pair in combinations(runs, 2)])
    with_parties = np.mean([adjusted_rand_score(run[:21], window.parties[:21]) for run in runs])
    assert (row["ari_between_runs"], row["ari_with_parties"]) == pytest.approx(
        (between, with_parties)
    )
    assert tables["depths"]["complexity"].iloc[-1] == family.complexity()


def test_everyone_alike_scores_zero_with_that_reason():
    window = window_of(np.full((5, 10), YES), "AAABB")
    by_daa = daa_tables(window)
    for tables in (by_daa, analyse_with_kmeans(window, SETTINGS)):
        score = tables["scores"].iloc[0]
        assert (score["complexity"], score["reason"]) == (0, "every member votes alike")
    assert restore_family(by_daa["families"], by_daa["runs"], 5).complexity() == 0


def test_few_distinct_voters_shrink_the_denominator_and_are_flagged():
    score = daa_tables(window_of([[YES] * 10, [NO] * 10], "AB"))["scores"].iloc[0]
    assert (score["n_distinct"], score["n_generated"], score["shallow"]) == (1, 10, True)


def test_each_variant_equals_a_run_with_its_settings():
    window = random_window(4)
    found = vary_settings(window, SETTINGS)["robustness"].set_index("variant")
    for variant, metric, daa in [
        ("k=10, r=10", "euclidean", {}),
        ("k=5, r=20", "euclidean", {"n_dichotomies": 5, "n_runs": 20}),
        ("n_neighbors=6", "euclidean", {"n_neighbors": 6}),
        ("dissimilarity=hamming", "hamming", {}),
    ]:
        varied = SETTINGS.daa.model_copy(update=daa)
        settings = SETTINGS.model_copy(update={"daa": varied, "dissimilarity": metric})
        raw = run_daa(window.dissimilarities(metric), settings, "w").complexity()
        assert found.loc[variant].tolist() == pytest.approx([raw, standardised(window, settings)])


def test_the_layout_repeats_itself_and_keeps_groups_apart():
    rng = np.random.default_rng(0)
    side = np.repeat([0, 1], 30)
    window = window_of(side[:, None] ^ (rng.random((60, 40)) < 0.1), side.astype(str))
    matrix = window.dissimilarities("euclidean")
    first, second = (
        lay_out_graph(window, SETTINGS, dissimilarities=matrix)["graph_members"] for _ in range(2)
    )
    assert first.equals(second)
    places = first[["x", "y"]].to_numpy()
    assert ((places >= 0) & (places <= 1)).all()
    centres = np.array([places[side == which].mean(axis=0) for which in (0, 1)])
    assert np.array_equal(np.linalg.norm(places[:, None] - centres, axis=2).argmin(axis=1), side)
