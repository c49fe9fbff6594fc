"""Attributes, prefixed ids and spells from side tables, and filters on them."""

import random
from datetime import date, timedelta

import pytest

from hemicycle.errors import HemicycleError

LONG = "date,rollcall,member,vote\n2021-01-25,V1,7,y\n2021-01-25,V1,8,n\n2021-01-26,V2,7,n\n"
SIDE = {"files": "side.csv"}


def test_a_side_table_keeps_its_further_columns(save, read):
    save("side.csv", "id,Born in,chamber,district,E-mail\n7,Ulm,Upper,East,a@b\n8,,Upper,West,\n")
    members = read(LONG, members=SIDE).records.members.fillna("-")
    assert members.iloc[:, 2:].to_dict("list") == {
        "born_in": ["Ulm", "-"], "constituency": ["East", "West"], "member_chamber": ["Upper"] * 2,
    }  # fmt: skip
    only = SIDE | {"attributes": {"town": "Born in"}}
    assert read(LONG, members=only).records.member_attributes == ["constituency", "town"]


@pytest.mark.parametrize(("ours", "theirs"), [("V", ""), ("", "vote/"), ("V", "0"), ("V", "V")])
def test_ids_may_differ_by_a_constant_prefix(save, read, ours, theirs):
    save("side.csv", f"id,title\n{theirs}2,Second\n{theirs}1,First\n")
    assert list(read(LONG.replace("V", ours), rollcalls=SIDE).rollcalls["title"]) == [
        "First",
        "Second",
    ]


def test_ids_with_two_different_prefixes_are_different(save, read):
    save("side.csv", "id,title\nH1,First\nH2,Second\n")
    with pytest.raises(HemicycleError, match="No roll call of the ballots"):
        read(LONG, rollcalls=SIDE)


@pytest.mark.parametrize("spelling", [("True", "False"), ("1", "0"), ("Y", "n")])
@pytest.mark.parametrize("column", ["is_main", "Late"])
def test_true_and_false_match_however_they_are_spelt(save, read, spelling, column):
    save("side.csv", "id,{},title\nV1,{},a\nV2,{},b\n".format(column, *spelling))
    for settings in ({"drop": {column: True}}, {"keep": {column: False}}):
        assert list(read(LONG, rollcalls=SIDE, **settings).rollcalls["rollcall"]) == ["V2"]


@pytest.mark.parametrize("column", ["rollcall", "title"])
def test_a_drop_that_matches_nothing_is_noted(save, read, column):
    save("side.csv", "id,title\nV1,V1\nV2,V2\n")
    assert read(LONG, rollcalls=SIDE, drop={column: "V3"}).quality["Filters without effect"] == 1
    assert "Filters without effect" not in read(LONG, rollcalls=SIDE, drop={column: "V2"}).quality


@pytest.mark.parametrize("seed", range(4))
def test_each_ballot_has_the_party_of_its_day(save, read, seed):
    rng = random.Random(seed)
    days = [str(date(2021, 1, 1) + timedelta(n)) for n in range(12)]
    spells = [
        (member, party, days[start], rng.choice([*days[start:], "", "9999-12-31"]))
        for member in "abcd"
        for party, start in zip("PQR", rng.sample(range(12), 3), strict=True)
    ]

    def party_on(day, member):
        running = [s for s in spells if s[0] == member and s[2] <= day <= (s[3] or day)]
        return max(running, key=lambda spell: spell[2])[1] if running else "-"

    save("side.csv", "member,party,start_date,end_date\n" + "\n".join(map(",".join, spells)))
    ballots = [(day, str(n), member) for n, day in enumerate(days) for member in "abcd"]
    text = "date,rollcall,member,vote\n" + "".join(f"{','.join(b)},y\n" for b in ballots)
    assert read(text, members=SIDE).ballots == [
        f"{day} {n} {member} {party_on(day, member)} yes" for day, n, member in ballots
    ]


def test_dates_beside_a_single_party_do_not_limit_it(save, read):
    save("side.csv", "id,party,start_date\n7,Red,2021-01-26\n8,Blue,2021-01-26\n")
    assert list(read(LONG, members=SIDE).votes["party"]) == ["Red", "Blue", "Red"]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("7,Red,2021-01-01,\n7,Blue,2021-01-01,", "row 2; side.csv, row 3: member '7' has several"),
        ("7,Red,2021-01-01,\n7,Blue,2021-01-09,2021-01-02", "row 3: the spell ends"),
        ("7,Red,2021-01-01,\n7,Blue,soon,", "row 3: 'soon' is not a date"),
    ],
)
def test_faults_in_spells_are_located(save, read, rows, message):
    save("side.csv", f"id,party,from,to\n{rows}\n")
    with pytest.raises(HemicycleError, match=message):
        read(LONG, members=SIDE)


def test_dates_under_any_name_and_ids_with_grouped_digits(save, read):
    save("side.csv", 'id,Tag\n"1,017",2021-01-25\n')
    result = read("rollcall,member,vote\n1017,2 001,y\n", rollcalls=SIDE)
    assert result.ballots == ["2021-01-25 1017 2001 - yes"]


def test_a_side_tables_attributes_replace_those_of_the_ballots(save, read):
    save("side.csv", "id,topic\n1,Roads\n1,Rail\n")
    text = "date,rollcall,topic,Al,Bo\n2021-01-25,1,Other,y,n\n2021-01-26,2,Other,y,n\n"
    result = read(text, rollcalls=SIDE)
    assert list(result.rollcalls["topic"]) == ["Roads", "Other"]
    assert result.quality["Attributes that differ"] == 1
