from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from hemicycle.analysis.running import stack
from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stage import Scope
from hemicycle.analysis.term.alignment import align_positions
from hemicycle.analysis.term.positions import _shares_of_middle_seat, estimate_positions


def align(estimates, *right):
    """The public tables, from what was estimated for each chamber and term."""
    names = next(iter(estimates.values()))
    tables = {
        name: stack({key: made[name] for key, made in estimates.items()}, Scope.TERM)
        for name in names
    }
    polarisation = {"polarisation": tables.pop("polarisation")}
    return align_positions(Analysis(positions={"right": right}), **tables) | polarisation


def place(term, *right):
    return align({("", ""): estimate_positions(term, Analysis())}, *right)


def mirrored(estimate):
    columns = {"dim1", "dim2", "slope1", "slope2", "cut_point"}
    return {
        name: table.assign(**{column: -table[column] for column in columns & set(table)})
        for name, table in estimate.items()
    }


@pytest.fixture(scope="module")
def senate(read_term):
    return estimate_positions(read_term("senate")[1], Analysis())


def test_the_senate_is_ordered_as_its_observers_knew_it(senate):
    tables = align({("", ""): senate}, "Republican")
    ordered = tables["positions"].sort_values("dim1")
    assert ordered.query("party == 'Democrat'")["name"].iloc[-1] == "Nelson (NE)"
    moderates = ordered.query("party == 'Republican'")["name"].iloc[:3]
    assert set(moderates) == {"Chafee (RI)", "Snowe (ME)", "Collins (ME)"}
    assert tables["position_fit"]["left_right"].item()


def test_fit_and_cutting_lines_equal_plain_pandas(real):
    term, votes = real
    tables = place(term)
    fit = tables["position_fit"].iloc[0]
    votes = votes[["rollcall", "member", "vote"]].query("vote in ['yes', 'no']")
    votes = votes.merge(tables["positions"], on="member")
    votes = votes.merge(tables["cutting_lines"], on="rollcall")
    sign = votes["vote"].map({"yes": 1, "no": -1})
    log_odds = votes.eval("intercept + slope1 * dim1 + slope2 * dim2") * sign
    errors = (log_odds <= 0).groupby(votes["rollcall"]).sum()
    assert (errors - votes.groupby("rollcall")["n_errors"].first()).abs().sum() <= 1
    assert fit["correct_2d"] == pytest.approx((log_odds > 0).mean(), abs=1e-4)
    minorities = sign.groupby(votes["rollcall"]).agg(lambda side: (len(side) - abs(side.sum())) / 2)
    assert fit["apre_2d"] == pytest.approx(1 - errors.sum() / minorities.sum(), abs=1e-3)
    assert fit["gmp_2d"] == pytest.approx(np.exp(-np.logaddexp(0, -log_odds).mean()), abs=1e-4)
    beyond_cut = np.sign(votes["dim1"] - votes["cut_point"]) * sign
    correct = beyond_cut.groupby(votes["rollcall"]).sum().abs().sum() / len(votes) / 2 + 0.5
    assert fit["correct_1d"] == pytest.approx(correct, abs=1e-3)
    assert (votes.groupby("member")["n_votes"].transform("size") == votes["n_votes"]).all()
    assert fit["n_members"] + fit["n_unplaced"] == len(term.members)


def test_polarisation_and_the_median_equal_plain_pandas(real):
    term, votes = real
    tables = place(term)
    window_id, window = list(term.windows.items())[-1]
    row = tables["polarisation"].set_index("window_id").loc[window_id]
    votes = votes[votes["rollcall"].isin(term.rollcalls["rollcall"].iloc[window.columns])]
    votes = votes.merge(tables["positions"][["member", "dim1"]])
    median = tables["positions"].set_index("member").loc[row["median_member"], "dim1"]
    assert max((votes["dim1"] < median).mean(), (votes["dim1"] > median).mean()) <= 0.5
    votes = votes.query("vote in ['yes', 'no']").assign(weight=lambda cast: cast["dim1"].abs())
    votes["yes"] = votes["weight"] * (votes["vote"] == "yes")
    sides = votes.groupby(["rollcall", votes["dim1"] > 0])[["yes", "weight"]].sum()
    gaps = (sides["yes"] / sides["weight"]).unstack().diff(axis=1)[True].abs()
    assert [row["polarisation"], row["polarisation_se"]] == pytest.approx([gaps.mean(), gaps.sem()])


def test_an_axis_keeps_its_direction_in_the_next_term_and_in_another_chamber(senate):
    estimates = {("A", "1"): senate, ("A", "2"): mirrored(senate), ("B", "1"): mirrored(senate)}
    tables = align(estimates)
    for name in ("positions", "cutting_lines"):
        first, *others = (
            rows.iloc[:, 2:].reset_index(drop=True)
            for _, rows in tables[name].groupby(["chamber", "term"])
        )
        assert [first.equals(other) for other in others] == [True, True]
    fit = tables["position_fit"]
    assert fit["dim2_continuity"].tolist() == pytest.approx([np.nan, 1, np.nan], nan_ok=True)
    assert not fit["left_right"].any()


def test_parties_carry_the_direction_when_all_members_are_new(senate):
    later = mirrored(senate)
    later["unaligned_positions"]["member"] += " junior"
    positions = align({("", "1"): senate, ("", "2"): later})["positions"]
    assert positions.groupby("name")["dim1"].nunique().eq(1).all()


@pytest.mark.parametrize("party", ["Democrat", "republican"])
def test_an_anchor_is_on_the_right(senate, party):
    positions = align({("", ""): senate}, party)["positions"]
    assert positions.groupby("party")["dim1"].mean()[party.title()] > 0.5


@pytest.mark.parametrize("right", [("Whig",), ("Democrat", "Republican")])
def test_anchors_that_are_missing_or_opposed_name_no_side(senate, right):
    assert not align({("", ""): senate}, *right)["position_fit"]["left_right"].item()


def test_a_member_between_two_equal_parties_is_surely_the_median(make_term):
    term = make_term({"A": "yyyyy yyyyy " * 20, "_": "y n " * 20, "B": "nnnnn nnnnn " * 20})
    fit = place(term)["position_fit"].iloc[0]
    assert fit["median_member"] == "5"
    assert fit["median_chance"] > 0.6


def test_the_two_middle_members_of_an_even_chamber_share_the_median():
    points = np.array([3.0, -1, 1, -3])
    assert _shares_of_middle_seat(points, np.array([9, 9, 9, 9])).tolist() == [0, 0.5, 0.5, 0]
    shares = _shares_of_middle_seat(points, np.array([98, 100, 100, 100]))
    assert shares == pytest.approx([0, 0.51, 0.49, 0])


def test_in_a_disciplined_majority_nobody_is_the_clear_median(make_term):
    term = make_term({"A": ("y" * 30 + " ") * 40, "B": ("n" * 20 + " ") * 40})
    tables = place(term)
    assert tables["positions"].groupby("party")["dim1"].std().max() < 1e-4
    assert tables["position_fit"]["median_chance"].item() < 0.1
    assert tables["polarisation"]["polarisation"].item() == 1


def test_a_member_with_few_votes_is_counted_and_not_placed(make_term):
    tables = place(make_term({"A": "yyyy " * 3 + "yyy. " * 47, "B": "nnn " * 50}))
    assert "3" not in set(tables["positions"]["member"])
    assert tables["position_fit"]["n_unplaced"].item() == 1


def test_a_unanimous_chamber_has_no_positions(make_term):
    tables = place(make_term({"A": "yyy yyy", "B": "yyy yyy"}), "A")
    assert tables["positions"].empty
    fit = tables["position_fit"]
    assert fit[["n_dimensions", "n_unplaced", "left_right"]].to_numpy().tolist() == [[0, 6, False]]
    assert fit["median_member"].isna().all()


def test_the_order_of_members_does_not_matter(read_term, senate):
    _, term = read_term("senate")
    backwards = {name: getattr(term, name)[::-1] for name in ("members", "ballots", "party_codes")}
    again = estimate_positions(replace(term, **backwards), Analysis())["unaligned_positions"]
    columns = ["member", "dim1", "dim2"]
    pd.testing.assert_frame_equal(
        again[columns][::-1].reset_index(drop=True),
        senate["unaligned_positions"][columns],
        atol=1e-3,
    )
