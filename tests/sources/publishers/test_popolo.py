import json
from pathlib import Path

import pytest

from hemicycle.config import read_config
from hemicycle.errors import HemicycleError
from hemicycle.sources.publishers.catalog import recognise

PEOPLE = [{"id": "p/1", "name": "Al Bo"}, {"id": "p/2", "name": "Cy Do"}]
EXPECTED = [
    "2020-01-02 m1 p/1 Reds yes",
    "2020-01-02 m1 p/2 blue absent",
    "2020-03-04 m2 p/1 Reds no",
]


def votes(*rows):
    return [dict(zip(("voter_id", "option", "group_id"), row, strict=False)) for row in rows]


def test_nested_json_and_csv_tables_agree(save, load):
    first = {
        "start_date": "2020-01-02T10:00:00",
        "result": "pass",
        "counts": [{"option": "yes", "value": 1}, {"option": "yes", "value": 9, "group_id": "x"}],
        "votes": votes(("p/1", "yes", "o/red"), ("p/2", "not voting", "o/blue")),
    }
    second = {"start_date": "2020-03-04", "votes": votes(("p/1", "no", "o/red"))}
    motions = [
        {"id": "m1", "text": "Roads", "vote_events": [first]},
        {"id": "m2", "text": "Rivers", "vote_events": [second]},
    ]
    save("json/people.json", json.dumps(PEOPLE))
    save("json/organizations.json", json.dumps([{"id": "o/red", "name": "Reds"}]))
    save("csv/people.csv", "id,name\np/1,Al Bo\np/2,Cy Do\n")
    save("csv/organizations.csv", "id,name\no/red,Reds\n")
    save("csv/motions.csv", "id,text\n1,Roads\n2,Rivers\n")
    save(
        "csv/vote_events.csv",
        "id,motion_id,start_date,result\nm1,1,2020-01-02,pass\nm2,2,2020-03-04,\n",
    )
    table = "m1,p/1,yes,o/red\nm1,p/2,not voting,o/blue\nm2,p/1,no,o/red\n"
    for path in (
        save("csv/votes.csv", "vote_event_id,voter_id,option,group_id\n" + table),
        save("json/sitting.json", json.dumps(motions)),
    ):
        assert recognise(path) == recognise(path.parent) == "popolo"
        result = load(path, source="popolo")
        assert result.ballots == load(path.parent, source="popolo").ballots == EXPECTED
        assert result.names == {"p/1": "Al Bo", "p/2": "Cy Do"}
        assert list(result.rollcalls["title"]) == ["Roads", "Rivers"]
        assert list(result.rollcalls["outcome"].fillna("")) == ["passed", ""]
    assert result.quality["Totals that match"] == 1


def test_terms_and_parties_come_from_memberships(save, load):
    def held(period, party, **dates):
        return {
            "person_id": "p/1",
            "legislative_period_id": period,
            "on_behalf_of_id": party,
        } | dates

    periods = [
        {"id": key, "name": name, "classification": "legislative period", "start_date": start}
        for key, name, start in (("t1", "First", "2016-01-01"), ("t2", "Second", "2020-01-01"))
    ]
    days = ["2019-05-05", "2020-05-05", "2021-05-05"]
    package = {
        "persons": PEOPLE,
        "events": periods,
        "memberships": [
            held("t1", "red"),
            held("t2", "blue", end_date="2020-12-31"),
            held("t2", "green", start_date="2021-01-01"),
        ],
        "vote_events": [{"id": 1, "start_date": d, "votes": votes(("p/1", "yes"))} for d in days],
    }
    result = load(save("all.json", json.dumps(package)), source="popolo")
    assert list(result.votes["party"]) == ["red", "blue", "green"]
    assert list(result.rollcalls["term"]) == ["First", "Second", "Second"]


def test_what_is_missing_is_named(save, load):
    with pytest.raises(HemicycleError, match=r"dates of roll calls are in vote_events\.csv"):
        load(save("votes.csv", "vote_event_id,voter_id,option\n1,1,yes\n"), source="popolo")
    with pytest.raises(HemicycleError, match="holds no vote event"):
        load(save("people.json", json.dumps(PEOPLE)), source="popolo")
    with pytest.raises(HemicycleError, match=r"is not Popolo data .*`option`"):
        load(save("a.json", '[{"votes": [{"voter_id": 1}]}]'), source="popolo")


def test_finland(shared_data, load):
    config = read_config(Path(__file__).parents[3] / "config" / "popolo.yaml")
    names = {key: config["datasets"]["eduskunta"][key] for key in ("parties", "no_party")}
    result = load(shared_data / "popolo", source="popolo", min_ballots=1, **names)
    assert result.tally == [288_869, 114_375, 4_027, 64_168]
    assert (len(result.names), result.quality["Totals that match"]) == (357, 2_378)
    assert set(result.votes["party"].dropna()) == set(names["parties"].values())
    first_days = result.rollcalls.groupby("term")["date"].min().astype(str)
    assert first_days.str[:7].to_dict() == {"34": "2007-01", "35": "2007-04", "36": "2011-05"}
