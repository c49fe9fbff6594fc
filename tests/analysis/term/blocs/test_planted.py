"""The stages on invented chambers, in which the right answer is known."""

import re
from datetime import date

import numpy as np
import pandas as pd
import pytest

from hemicycle import analyse
from hemicycle.clustering.blocs.thresholds import MIN_DAYS
from hemicycle.simulation import Scenario, simulate

TABLES = [
    *("blocs", "bloc_summary", "bloc_parties", "bloc_flows", "movers", "divides", "term_blocs"),
    *("bloc_spells", "wings", "defining_rollcalls", "bloc_events"),
]
LIGHT = {
    "window": {"length": "6 months"},
    "standardised": {"n_draws": 4},
    "nulls": {"enabled": False},
}
JULY = date(2020, 7, 1)


def run(votes, tables=TABLES, **settings):
    return analyse(votes, tables=tables, cores=1, **settings)


def plant(**plan):
    votes, truth = simulate(Scenario(**{"parties": (25, 15, 10), "months": 12} | plan))
    return votes.astype({"party": str, "member": str, "rollcall": str}), truth


def table_of(lines, sizes, parties=None, start="2020-01-01", stray=0.02):
    """Groups that follow the rows of `lines`, in one roll call a day."""
    group = np.repeat(np.arange(len(sizes)), sizes)
    yes = lines[group] ^ (np.random.default_rng(0).random((len(group), lines.shape[1])) < stray)
    member, column = np.indices(yes.shape).reshape(2, -1)
    days = pd.Timestamp(start) + pd.to_timedelta(column, "D")
    return pd.DataFrame(
        {
            "date": days,
            "rollcall": days.strftime("%Y%m%d"),
            "member": [f"M{i:02}" for i in member],
            "party": np.array(list(parties or "ABCDEF"))[group[member]],
            "vote": np.where(yes.ravel(), "yes", "no"),
        }
    )


def random_lines(n_lines, n_rollcalls, seed=1):
    return np.random.default_rng(seed).random((n_lines, n_rollcalls)) < 0.5


@pytest.fixture(scope="module")
def eventful():
    votes, truth = plant(split=JULY, switchers=3, absentees=5, seed=2)
    return run(votes), truth, votes


def test_a_split_is_dated_and_both_parts_are_named_truly(eventful):
    results, truth, _ = eventful
    (split,) = results.bloc_events.itertuples()
    assert (split.event, split.n_members, split.from_name) == ("split", 10, "Party 1")
    assert split.earliest <= JULY <= split.latest
    assert split.to_name.startswith("part of Party 1: M")
    n_blocs = results.bloc_summary.groupby("window_id").size()
    assert n_blocs.tolist() == [3] * 6 + [4] * 6
    seats = results.blocs.query("bloc == @split.to_bloc")
    assert set(seats["member"]) == set(truth.query("role == 'breakaway'")["member"])
    assert results.wings.empty


def test_switchers_and_no_absentees_are_movers(eventful):
    results, truth, _ = eventful
    moves = results.movers.merge(truth.query("role == 'switcher'"), how="outer")
    assert len(moves) == 3
    assert (moves["to_name"] == moves["follows"]).all()
    assert ((pd.to_datetime(moves["date"]) - moves["since"]).dt.days.abs() <= 5).all()
    assert (moves["share_before"] < 0.1).all()
    assert (moves["share_after"] > 0.9).all()


def test_the_tables_agree_with_each_other_and_with_the_ballots(eventful):
    results, _, votes = eventful
    sizes = results.blocs.groupby(["window_id", "bloc"]).size()
    assert sizes.tolist() == results.bloc_summary["n_members"].tolist()
    assert (
        sizes.tolist()
        == results.bloc_parties.groupby(["window_id", "bloc"]).sum()["n_members"].tolist()
    )
    assert set(results.bloc_flows.groupby("from_window")["n_members"].sum()) == {50}
    assert results.bloc_spells["n_votes"].sum() == (votes["vote"] != "absent").sum()
    for row in results.defining_rollcalls.itertuples():
        spells = results.bloc_spells.query("bloc == @row.bloc and start <= @row.date <= end")
        cast = votes[(votes["rollcall"] == row.rollcall) & (votes["vote"] != "absent")]
        alike = (cast["vote"] == row.vote).groupby(cast["member"].isin(spells["member"])).mean()
        assert (alike[True], alike[False]) == pytest.approx((row.share, row.share_others))


def test_party_labels_and_the_order_of_rows_change_no_bloc(eventful):
    results, _, votes = eventful
    other = run(votes.drop(columns="party").sample(frac=1, random_state=0))
    columns = ["window_id", "member", "bloc", "confidence"]
    pd.testing.assert_frame_equal(other.blocs[columns], results.blocs[columns])


def test_a_merger_makes_a_coalition_of_two_blocs():
    results = run(plant(merger=JULY)[0])
    (merger,) = results.bloc_events.itertuples()
    assert (merger.event, merger.from_name, merger.to_name) == (
        "merger", "Party 3", "Party 2 + Party 3",
    )  # fmt: skip
    assert abs((merger.date - JULY).days) <= 3
    assert results.movers.empty


def test_a_wing_is_named_by_what_its_members_share():
    votes, truth = plant(wing=3)
    rebels = truth.loc[truth["role"] == "wing", "member"]
    votes["state"] = np.where(votes["member"].isin(rebels), "Ohio", "Utah")
    own = {"names": {"Party 2": "The Left"}, "colours": {"The Left": "#aa0000"}}
    results = run(votes, blocs=own)
    assert results.wings[["bloc_name", "wing"]].to_numpy().tolist() == [["Party 1", "Ohio"]]
    assert set(results.blocs.dropna(subset="wing")["member"]) == set(rebels)
    assert set(results.bloc_summary.dropna(subset="colour")["bloc_name"]) == {"The Left"}


def test_a_wing_of_guests_is_not_taken_for_the_partys_own_delegation():
    votes, truth = plant(wing=3)
    is_guest = votes["member"].isin(truth.loc[truth["role"] == "wing", "member"])
    votes["country"] = np.where(is_guest | votes["member"].isin(["M02", "M03"]), "Spain", "Italy")
    results = run(votes.assign(party=votes["party"].mask(is_guest | (votes["member"] == "M01"))))
    assert results.wings["wing"].tolist() == ["no party: Spain"]


def test_allies_with_clear_water_between_them_are_blocs_and_a_spectrum_is_cut_into_wings():
    lines = random_lines(3, 600)
    rarely = np.random.default_rng(2).random(600)
    lines[1] = lines[0] ^ (rarely < 0.04)
    names = run(table_of(lines, [30, 30, 40])).term_blocs["bloc_name"]
    assert sorted(names) == list("ABC")
    shades = lines[0] ^ (rarely < np.linspace(0, 0.16, 60)[:, None])
    results = run(table_of(np.vstack([shades, lines[2]]), [1] * 60 + [40], "A" * 60 + "C"))
    assert sorted(results.term_blocs["bloc_name"]) == ["A", "C"]
    assert set(results.wings["bloc_name"]) == {"A"}


def test_a_few_who_cross_together_are_named_by_surname_where_that_is_enough():
    lines = random_lines(3, 400)
    lines[2] = np.concatenate([lines[0, :200], lines[1, 200:]])
    votes = table_of(lines, [30, 30, 3])
    names = {"M00": "Byrd, Harry", "M60": "Byrd, Robert", "M61": "Long, Russell", "M62": "Ann Lee"}
    results = run(votes.assign(name=votes["member"].replace(names)), [*TABLES, "changes"], **LIGHT)
    assert results.changes.query("kind == 'blocs'")["description"].tolist() == [
        "Ann Lee, Byrd (Robert) and Long went over from “A” to “B”."
    ]


def test_those_who_move_together_are_not_also_said_to_move_alone():
    lines = random_lines(4, 400)
    lines[2] = np.concatenate([lines[0, :120], lines[1, 120:]])
    lines[3] = np.concatenate([lines[0, :280], lines[1, 280:]])
    movers = run(table_of(lines, [100, 100, 3, 1])).movers
    assert movers["alone"].tolist() == [False, False, False, True]


def test_a_change_of_party_is_dated_by_the_party_that_it_leads_to():
    lines = random_lines(3, 400)
    lines[2] = np.concatenate([lines[0, :200], lines[1, 200:]])
    votes = table_of(lines, [30, 30, 1], "ABA")
    own = votes["member"] == "M60"
    votes.loc[own & (votes["date"] >= "2020-07-20"), "party"] = None
    votes.loc[own & (votes["date"] >= "2020-10-01"), "party"] = "B"
    (move,) = run(votes).movers.itertuples()
    assert (move.party_after, move.party_changed) == ("B", date(2020, 10, 1))


def test_a_bloc_is_named_after_members_only_while_they_are_in_it():
    votes = table_of(random_lines(2, 600), [30, 20]).drop(columns="party")
    # One seat after another changes hands, so that nobody in the smaller bloc sits throughout.
    seat = votes["member"].str[1:].astype(int)
    handed_over = votes["date"] - votes["date"].min() > pd.to_timedelta(20 * (seat - 25), "D")
    results = run(
        votes.assign(
            member=votes["member"].mask((seat >= 30) & handed_over, "N" + votes["member"].str[1:])
        )
    )
    spells = results.bloc_spells.set_index("member")
    assert results.term_blocs["bloc"].nunique() == 2 < len(results.term_blocs)
    for stretch in results.term_blocs.itertuples():
        namesakes = spells.loc[re.findall(r"[MN]\d+", stretch.bloc_name)]
        assert namesakes["bloc"].tolist() == [stretch.bloc] * 2
        assert namesakes["first_rollcall"].max() <= stretch.first_rollcall + MIN_DAYS
        assert namesakes["last_rollcall"].min() >= stretch.last_rollcall - MIN_DAYS


def test_a_wing_does_not_bear_the_name_of_its_bloc():
    lines = random_lines(3, 600)
    # The wing stands against the other bloc whenever its own does, and sometimes besides.
    lines[1] = np.where(np.random.default_rng(2).random(600) < 0.1, ~lines[2], lines[0])
    votes = table_of(lines, [40, 6, 50]).drop(columns="party")
    zealots = votes["member"].between("M40", "M45")
    votes.loc[zealots, "vote"] = table_of(lines, [40, 6, 50], stray=0)["vote"]
    (wing,) = run(votes).wings.itertuples()
    assert (wing.bloc_name, wing.wing) == ("M40, M41 and others", "M42, M43 and others")


def test_four_parties_of_three_are_four_blocs():
    votes = table_of(random_lines(4, 36), [3] * 4)
    names = run(votes, window={"length": "term"}).bloc_summary["bloc_name"]
    assert sorted(names) == list("ABCD")


def test_a_chamber_that_has_as_yet_divided_on_one_day_only_has_its_blocs():
    lines = np.array([[True] * 13, [False] * 12 + [True]])
    votes = table_of(lines, [20, 15], stray=0)
    votes["date"] = votes["date"].where(votes["date"].dt.day == 13, votes["date"].min())
    votes.loc[(votes["date"].dt.day == 13) & (votes["member"] == "M00"), "vote"] = "no"
    assert sorted(run(votes, window={"length": "term"}).term_blocs["bloc_name"]) == ["A", "B"]


def test_a_loner_is_in_no_bloc():
    seats = run(table_of(random_lines(3, 200), [12, 10, 1])).blocs
    assert set(seats.loc[seats["bloc"].isna(), "party"]) == {"C"}
    assert seats.query("party == 'C'")[["bloc", "bloc_name", "confidence"]].isna().all(axis=None)
    assert (seats["confidence"].dropna() > 0.99).all()


def test_a_member_midway_between_two_blocs_is_in_the_larger_and_not_in_none():
    large, small = random_lines(2, 200)
    disputed = np.flatnonzero(large != small)
    midway = large.copy()
    midway[[*disputed[::2], disputed[1]]] ^= True
    votes = table_of(np.array([large, small, midway, ~large]), (40, 10, 1, 20), stray=0)
    spells = run(votes, ["bloc_spells"]).bloc_spells.set_index("member")
    assert spells.at["M50", "bloc"] == spells.at["M00", "bloc"]
    assert 0.5 < spells.at["M50", "confidence"] < 0.9

    # One ballot with the small bloc is too little to place anyone in the large one by its size.
    day = votes["date"].rank(method="dense") - 1
    seldom = votes[(votes["member"] != "M50") | ~day.isin(disputed[1:])]
    spells = run(seldom, ["bloc_spells"]).bloc_spells.set_index("member")
    assert spells["bloc"].isna().to_dict() == {member: member == "M50" for member in spells.index}


def test_noise_has_no_blocs_and_unanimity_has_one():
    assert run(plant(discipline=0.5)[0]).bloc_summary.empty
    alike = table_of(np.ones((2, 40), bool), [4, 3], stray=0)
    assert set(run(alike).blocs["bloc_name"]) == {"A + B"}


@pytest.mark.parametrize("is_position", [False, True])
def test_absence_makes_a_bloc_only_where_it_is_a_position(is_position):
    votes = table_of(random_lines(2, 200)[[0, 1, 1]], [12, 10, 10])
    votes.loc[(votes["party"] == "C") & (votes["date"].dt.day % 2 == 0), "vote"] = "absent"
    names = set(run(votes, absence_is_position=is_position).blocs["bloc_name"])
    assert names == ({"A", "B", "C"} if is_position else {"A", "B + C"})


@pytest.mark.parametrize("days_away", [4, 22])
def test_a_few_who_are_away_together_are_no_group_even_where_absence_is_a_position(days_away):
    votes = table_of(random_lines(2, 300), [55, 40])
    votes.loc[(votes["member"] < "M04") & (votes["date"].dt.day <= days_away), "vote"] = "absent"
    results = run(votes, absence_is_position=True)
    assert (set(results.bloc_summary["bloc_name"]), len(results.wings)) == ({"A", "B"}, 0)


@pytest.mark.parametrize(
    ("apart", "n_events"),
    [
        (np.repeat([0, 0.5], 450), 1),
        (np.linspace(0, 0.5, 900), 0),
        (np.repeat([0, 0.5, 0], [400, 100, 400]), 0),
    ],
    ids=["step", "drift", "episode"],
)
def test_only_a_lasting_step_is_an_event(apart, n_events):
    lines = random_lines(3, 900)
    lines[1] = lines[0] ^ (np.random.default_rng(5).random(900) < apart)
    results = run(table_of(lines, [20, 15, 20]))
    assert (len(results.bloc_events), len(results.movers)) == (n_events, 0)


def test_a_party_may_cross_from_one_bloc_to_another():
    lines = random_lines(3, 400)
    lines[2] = np.concatenate([lines[0, :200], lines[1, 200:]])
    (event,) = run(table_of(lines, [30, 30, 15])).bloc_events.itertuples()
    assert (event.event, event.from_name, event.to_name) == ("crossing", "A + C", "B + C")


def test_an_election_or_a_hole_is_no_event_and_blocs_link_across_it():
    first = table_of(random_lines(2, 200)[[0, 0, 1]], [20, 8, 20])
    second = table_of(random_lines(2, 200)[[0, 1, 1]], [20, 8, 20], start="2020-07-19")
    second["member"] = second["member"].str.replace(r"M(.[0-2])", r"N\1", regex=True)
    third = second.assign(date=second["date"] + pd.Timedelta(days=1200))
    votes = pd.concat([first, second, third.assign(rollcall=third["rollcall"] + "b")])
    results = run(votes, [*TABLES, "changes"], **LIGHT)
    assert results.movers.empty
    assert results.changes.query("kind != 'complexity'")["kind"].tolist() == ["gap"]
    names = results.term_blocs.groupby("bloc")["bloc_name"].agg(list)
    assert sorted(names) == [["A + B", "A", "A"], ["C", "C + B", "C + B"]]


def test_a_window_that_spans_an_election_lists_each_pair_of_blocs_once():
    lines = random_lines(3, 360)
    votes = table_of(lines, (12, 10, 8), stray=0.1)
    later, number = votes["date"] >= "2020-10-01", votes["member"].str[1:].astype(int)
    # The first party falls behind the second, so that the blocs are found in another order.
    votes.loc[later & (number < 4), "member"] += " new"
    votes.loc[later & (number < 4), "party"] = "B"
    votes.loc[later & (number < 4), "vote"] = votes.loc[later & (number // 4 == 3), "vote"].array
    votes.loc[later & (number > 26), "member"] += " new"
    tables = ["divides", "bloc_spells", "bloc_agreement", "term_bloc_agreement"]
    results = run(votes, tables, window={"length": "6 months"})

    pairs = [[0, 1], [0, 2], [1, 2]]
    agreement = results.term_bloc_agreement
    assert agreement[["bloc_a", "bloc_b"]].to_numpy().tolist() == pairs
    assert len(results.bloc_agreement) == 2 * len(pairs)
    by_window = results.bloc_agreement.groupby(["bloc_a", "bloc_b"])["n_agreed"].sum()
    assert by_window.tolist() == agreement["n_agreed"].tolist()

    seated = votes.merge(results.bloc_spells.drop(columns="party"))
    seated = seated[seated["date"].dt.date.between(seated["start"], seated["end"])]
    yes = (seated["vote"] == "yes").groupby([seated["rollcall"], seated["bloc"]]).mean().unstack()
    assert len(results.divides) == 2 * len(pairs) * 5
    for (window, a, b), found in results.divides.groupby(["window_id", "bloc_a", "bloc_b"]):
        assert [a, b] in pairs
        held = yes[(yes.index >= "20200701") == (window > results.windows["window_id"].min())]
        assert found["rank"].tolist() == [1, 2, 3, 4, 5]
        assert np.allclose(found["separation"], (held[a] - held[b]).abs().nlargest(5))
        assert np.allclose(found[["yes_a", "yes_b"]], yes.loc[found["rollcall"], [a, b]])


def test_without_dates_a_move_has_a_place_and_no_day():
    votes, truth = plant(switchers=1)
    (move,) = run(votes.drop(columns="date")).movers.itertuples()
    since = truth.set_index("member").loc[move.member, "since"]
    assert abs(move.position - votes.loc[votes["date"] < since, "rollcall"].nunique()) < 8
    assert pd.isna([move.date, move.earliest, move.latest]).all()


@pytest.mark.parametrize("seed", range(8))
def test_any_small_chamber_gets_spells_that_hold_each_ballot_once_and_no_group_of_one(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, 9, rng.integers(2, 6))
    lines = random_lines(len(sizes), rng.choice([3, 12, 150]), seed)
    votes = table_of(lines, sizes + (np.arange(len(sizes)) < 2), stray=rng.choice([0, 0.1, 0.3]))
    votes.loc[rng.random(len(votes)) < rng.choice([0, 0.3]), "vote"] = "absent"
    if seed % 3 == 0:
        votes["date"] = votes["date"].iloc[0]
    window = {"length": "term", "min_rollcalls": 1}
    spells = run(votes, "bloc_spells", window=window, absence_is_position=seed % 4 == 0).bloc_spells
    assert spells["n_votes"].sum() == ((votes["vote"] != "absent") | (seed % 4 == 0)).sum()
    for group in (["bloc"], ["bloc", "wing"]):
        assert (spells.groupby(group)["member"].nunique() > 1).all()
    assert (spells["confidence"].dropna() > 0.5).all()
