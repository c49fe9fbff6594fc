"""The whole path from ballots to history, on a planted chamber and on real ones."""

from datetime import date

import pandas as pd

from hemicycle.simulation import Scenario
from validation import real
from validation.analysing import analyse_chamber


def test_a_planted_year_is_told_as_it_happened():
    split = date(2020, 7, 1)
    tables, truth = analyse_chamber(Scenario(months=12, split=split, switchers=3, absentees=5))
    changes = tables["changes"].query("kind == 'blocs'")
    assert changes[["window_start", "before"]].to_numpy().tolist() == [[split, "Party 1"]]
    moves = tables["movers"].merge(truth.query("role == 'switcher'"), how="outer")
    assert len(moves) == 3
    assert (moves["to_name"] == moves["follows"]).all()
    assert ((pd.to_datetime(moves["window_start"]) - moves["since"]).dt.days.abs() <= 31).all()


def test_jeffords_crosses_the_floor_in_june_2001(shared_data):
    movers = real.analyse_case(1, shared_data, "Senate 107 by month").tables["movers"]
    (move,) = movers[movers["name"].str.startswith("JEFFORDS")].itertuples()
    assert move.window_start == date(2001, 6, 1)
    assert (move.party_before, move.to_name) == ("Republican", "Democrat")
    assert len(movers) <= 5


def test_southern_democrats_are_a_bloc_of_the_88th_senate(shared_data):
    summary = real.analyse_case(1, shared_data, "Senate 88 and 90 by term").tables["bloc_summary"]
    blocs = summary.query("window_id == 'Senate/88'")
    assert blocs["makeup"].isin([f"Democrat {n}" for n in range(18, 24)]).sum() == 1
