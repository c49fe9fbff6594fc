import math

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from hemicycle.analysis.series.splits import bloc_agreement, compare_splits
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.vectors import Window
from hemicycle.analysis.window.cores import find_cores, telling_levels
from hemicycle.ballots import NO, YES


def window_of(says_no, parties=None):
    n_members, n_rollcalls = says_no.shape
    members = np.array([f"m{i:03}" for i in range(n_members)], object)
    parties = np.array([None] * n_members if parties is None else parties, object)
    ballots = np.where(says_no, NO, YES).astype(np.int8)
    return Window("w", members, parties, np.arange(n_rollcalls).astype(object), ballots)


def cores_of(window, **settings):
    return find_cores(window, Analysis(levels=settings))


def differences(window, members):
    rows = window.vectors[np.isin(window.members, members)]
    return (rows[:, None] != rows).sum(axis=2)


@pytest.fixture
def chamber():
    """Left and Right differ on 4 of 20 roll calls, a go-between on 2 with each. Far is far."""
    n_noes = np.repeat([0, 2, 4, 20], [8, 1, 6, 5])
    parties = ["Left"] * 8 + [None] + ["Right"] * 6 + ["Far"] * 5
    return window_of(np.arange(20) < n_noes[:, None], parties)


def test_planted_cores_and_the_member_in_two(chamber):
    tables = cores_of(chamber, shares=[0, 0.1, 0.2])
    assert tables["cores"].to_numpy().tolist() == [
        [0, 1, 8, "Left 8", 0, 1],
        [0, 2, 6, "Right 6", 0, 1],
        [0, 3, 5, "Far 5", 0, 1],
        [2, 1, 9, "Left 8, no party 1", 1, 1],
        [2, 2, 7, "Right 6, no party 1", 1, 1],
        [2, 3, 5, "Far 5", 0, 1],
        [4, 1, 15, "Left 8, Right 6, no party 1", 0, 1],
        [4, 2, 5, "Far 5", 0, 1],
    ]
    shared = tables["core_members"].query("n_cores > 1")
    assert shared.to_numpy().tolist() == [[2, 1, "m008", 2], [2, 2, "m008", 2]]


def test_top_split_is_compared_with_more_than_two_blocs(chamber):
    found = {name: table.assign(window_id="w") for name, table in cores_of(chamber).items()}
    blocs = pd.DataFrame({"window_id": "w", "member": chamber.members, "bloc": chamber.party_codes})
    splits = compare_splits(
        Analysis(),
        top_splits=found["top_splits"],
        split_sides=found["split_sides"],
        window_blocs=blocs,
    )["tree_splits"]
    assert splits.drop(columns="window_id").to_numpy().tolist() == [
        [True, 20, 15, 4, "Left 8, Right 6, no party 1", 5, 0, "Far 5", 4, 1.0]
    ]


def test_agreement_is_near_zero_for_a_split_that_ignores_the_blocs():
    side = np.random.default_rng(0).random(600) < 0.5
    assert abs(bloc_agreement(side, np.arange(600) % 6)) < 0.02
    assert bloc_agreement(np.arange(600) < 10, np.arange(600) % 2) == 0
    assert math.isnan(bloc_agreement(side, np.zeros(600, int)))


def test_settings_bound_the_list(chamber):
    assert cores_of(chamber, shares=[0], min_size=6)["cores"]["n_members"].tolist() == [8, 6]
    assert cores_of(chamber, shares=[0], max_cores=1)["cores"]["n_members"].tolist() == [8]


def test_levels_are_rounded_down_and_not_repeated():
    assert telling_levels(19, [0.2, 0, 0.02, 0.1]) == [0, 1, 3]
    assert telling_levels(100, [0.29]) == [29]


@pytest.mark.parametrize("seed", range(3))
def test_cores_are_the_largest_groups_less_near_copies(seed):
    window = window_of(np.random.default_rng(seed).random((50, 20)) < 0.2)
    tables = cores_of(window, shares=[0.25], min_size=3)
    graph = nx.from_numpy_array(differences(window, window.members) <= 5)
    cliques = [set(window.members[clique]) for clique in nx.find_cliques(graph)]
    covered = set()
    assert len(tables["cores"]) > 1
    for _, core in tables["core_members"].groupby("core")["member"]:
        mostly_new = [clique for clique in cliques if 2 * len(clique & covered) < len(clique)]
        assert set(core) in mostly_new
        assert len(core) == max(map(len, mostly_new))
        covered |= set(core)

    shuffled = window.take_members(np.random.default_rng(seed).permutation(50))
    for name, table in cores_of(shuffled, shares=[0.25], min_size=3).items():
        if name == "split_sides":
            table = table.sort_values("member", ignore_index=True)
        pd.testing.assert_frame_equal(table, tables[name])


def test_a_hard_window_falls_to_variant_2_and_says_so():
    window = window_of(np.random.default_rng(0).random((300, 100)) < 0.5)
    tables = cores_of(window, shares=[0.4, 0.6], min_size=2)
    assert dict(tables["cores"][["level", "variant"]].to_numpy()) == {40: 1, 60: 2}
    for (level, _), core in tables["core_members"].groupby(["level", "core"])["member"]:
        assert differences(window, core).max() <= level


@pytest.mark.parametrize("shape", [(0, 0), (1, 10), (2, 10), (3, 0)])
def test_empty_tables_keep_their_types(chamber, shape):
    full, empty = cores_of(chamber), cores_of(window_of(np.zeros(shape, bool)))
    assert empty["cores"].empty
    assert not empty["top_splits"]["nontrivial"].any()
    assert all(empty[name].dtypes.equals(table.dtypes) for name, table in full.items())
