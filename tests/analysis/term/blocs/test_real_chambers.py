"""What the tables say of real chambers, against the ballots and against history."""

from datetime import date
from types import SimpleNamespace

import pytest

from validation.chambers import CHAMBERS, analyse_chamber
from validation.news import recount


@pytest.fixture
def results(shared_data):
    return lambda name: analyse_chamber(name, shared_data, 0).results


@pytest.mark.parametrize("name", CHAMBERS)
def test_every_mover_and_event_is_borne_out_by_the_ballots(shared_data, name):
    case = analyse_chamber(name, shared_data, 0)
    recounts = list(recount(case))
    assert len(recounts) == len(case.results.movers) + len(case.results.bloc_events)
    assert [item for item in recounts if not item.stands] == []


def test_a_move_on_the_wrong_day_fails_the_recount(shared_data):
    case = analyse_chamber("US Senate", shared_data, 0)
    jeffords = case.results.movers.query("term == '107'")
    spells = case.results.bloc_spells.copy()
    his = spells.query("term == '107' and member in @jeffords.member").index
    spells.loc[his[0], "last_rollcall"], spells.loc[his[1], "first_rollcall"] = 499, 500
    wrong = SimpleNamespace(
        movers=jeffords.assign(position=500),
        bloc_spells=spells,
        bloc_events=case.results.bloc_events,
    )
    assert [item.stands for item in recount(case._replace(results=wrong))] == [False]


def test_jeffords_alone_crosses_the_floor_of_the_senate(results):
    (move,) = results("US Senate").movers.itertuples()
    assert move.name.startswith("JEFFORDS")
    assert (move.from_name, move.to_name) == ("Republican", "Democrat")
    assert move.earliest <= date(2001, 6, 6) <= move.latest


def test_labours_leavers_are_a_wing(results):
    leavers = {"Kate Hoey", "Frank Field", "Graham Stringer", "Gisela Stuart", "Kelvin Hopkins"}
    wings = results("Commons").bloc_spells.groupby("wing")["name"].agg(set)
    assert any(leavers <= wing and len(wing) < 10 for wing in wings)


def test_poland_leaves_the_soviet_bloc_in_1990(results):
    (move,) = results("UN").movers.query("name == 'Poland'").itertuples()
    assert move.date.year == 1990
