"""One person is one member, and two are two."""

import pytest

from hemicycle.errors import HemicycleError
from hemicycle.sources.checks.assemble import assemble
from hemicycle.sources.quality import Quality
from hemicycle.sources.read import read_raw
from hemicycle.sources.spec import SourceSpec

SUSPECTS = "Members who may be one person"


def sittings(columns, *rosters):
    """A roll call a month, in which each of a roster's rows, parted by |, votes yes."""
    rows = [
        f"2021-{n:02}-01,{n},yes,{row}\n"
        for n, roster in enumerate(rosters, 1)
        for row in roster.split("|")
    ]
    return f"date,rollcall,vote,{columns}\n" + "".join(rows)


@pytest.mark.parametrize(
    ("columns", "before", "after"),
    [
        ("member,name", "0042,Ida Holm", "42,Ida Holm"),
        ("member", "S007", "s7"),
        ("name", "Søren Núñez", "SOREN NUNEZ"),
        ("name", "Ida O'Hara-Holm", '"OHara Holm, Ida"'),
    ],
)
def test_a_respelt_id_or_name_is_one_member_under_its_first_form(read, columns, before, after):
    result = read(sittings(columns, before, after, before))
    assert list(result.names) == [before.split(",")[0]]
    assert (result.quality["Members with several ids"], result.important) == (1, {})


@pytest.mark.parametrize(
    ("columns", "rosters"),
    [
        ("name", ["Le Hung|Lê Hùng", "Le Hung"]),
        ("member,name", ["07,Ida Holm", "7,Per Vik"]),
        ("member", ["1-11", "11-1"]),
        ("name", ["张伟", "章炜"]),
        ("member,name", ["1,Ida Holm", "2,Ida Holm"]),
        ("name,party", ["Ida Holm,Red", "Ida Holmes,Blue"]),
        ("name", ["Ida Holm|Ida Holm-Vik", "Ida Holm-Vik"]),
    ],
)
def test_two_people_stay_two_without_alarm(read, columns, rosters):
    result = read(sittings(columns, *rosters))
    assert (len(result.names), result.important) == (2, {})


@pytest.mark.parametrize("later", ["Ida Müller-Vik", "Ida Mueller", "I. Müller", "Dr Ida Müller"])
def test_a_name_that_stops_as_a_similar_one_starts_is_noted(read, later):
    text = sittings("name", "Ida Müller|Per Vik", f"{later}|Per Vik")
    result = read(text)
    assert len(result.names) == 3
    assert later in result.important[SUSPECTS]
    settled = read(text, same_member={later: "Ida Müller"})
    assert (len(settled.names), settled.important) == (2, {})


def test_ids_that_all_change_are_noted(read):
    result = read(sittings("member,name", "1,Al Bo|2,Cy Do|3,Ed Fu", "4,Al Bo|5,Cy Do|6,Ed Fu"))
    assert result.quality[SUSPECTS] == 3
    assert "Cy Do (“2”) and Cy Do (“5”)" in result.important[SUSPECTS]


def test_names_link_ids_where_a_source_says_that_they_do_not_last(save):
    text = sittings(
        "term,member,name,party",
        "I,1,Ida Holm,Red|I,2,Per Vik,Red|I,3,Jo Dahl,Red|I,4,Jo Dahl,Red|I,5,Bo Ek (Ås),Red",
        "I,6,Ida Holm,Blue",
        "II,7,Ida Holm-Lie,Blue|II,8,Per Vik,Blue|II,9,Jo Dahl,Red|II,10,Bo Ek (Mo),Red",
    )
    quality = Quality()
    raw, spec = read_raw(SourceSpec(path=save("v.csv", text)), quality)
    raw.link_by_name = True
    records = assemble(raw, spec, quality)
    assert set(records.members["member"]) == {"1", "2", "3", "4", "5", "8", "9", "10"}
    assert records.quality.set_index("check")["count"][SUSPECTS] == 3  # Per Vik, and Jo Dahl twice


def test_a_title_does_not_hide_that_an_id_was_passed_on(read):
    with pytest.raises(HemicycleError, match="Several people have the id '1'"):
        read(sittings("member,name", "1,Sen. Ida Holm", "1,Sen. Per Vik"))
    doubtful = read(sittings("member,name,party", "1,Ida Holm,Red", "1,Ida Vik,Blue"))
    assert list(doubtful.important) == ["Members who may be two people"]
    assert not read(sittings("member,name,party", "1,Ida Holm,Red", "1,Ida Vik,Red")).important


def test_namesakes_are_not_taken_for_copies(read):
    others = "Al|Bo|Cy|Di"
    with pytest.raises(HemicycleError, match="rows 2, 3: 'Vik' is listed twice in 4 roll calls"):
        read(sittings("name", *[f"Vik|Vik|{others}"] * 4))
    assert read(sittings("name", *[f"{others}|{others}"] * 4)).quality["Repeated ballots"] == 16
    assert read(sittings("member", *[f"7|7|{others}"] * 4)).quality["Repeated ballots"] == 4


def parties(result):
    return "".join(ballot.split()[3][0] for ballot in result.ballots)


def test_parties_survive_a_roll_call_in_which_nobody_has_one(read):
    blank = "a,|b,unknown|c,"
    result = read(sittings("member,party", blank, "a,Red|b,Blue|c,", blank, "a,Green|b,|c,"))
    assert parties(result) == "RB-RB-RB-G--"
    assert result.quality["Gaps filled"] == 2


def test_parties_are_not_carried_into_a_time_without_them(read):
    result = read(sittings("member,party", "a,|b,", "a,|b,", "a,Red|b,Blue"))
    assert parties(result) == "----RB"
    assert list(result.important) == ["Roll calls without parties"]


def test_na_is_a_party_if_it_has_the_size_of_one(read):
    others = "a,JV|b,JV|c,JV|d,JV|"
    assert parties(read(sittings("member,party", others + "e,NA|f,NA"))) == "JJJJ--"
    text = sittings("member,party", others + "e,NA|f,NA|g,NA")
    assert parties(read(text)) == "JJJJNNN"
    assert parties(read(text, no_party=["NA"])) == "JJJJ---"


def test_accents_part_only_the_initials_of_parties(read):
    labels = ["Grune", "Grüne", "SPO", "SPÖ", "A", "Å"]
    rows = "".join(f"2021-01-25,1,{member},{party},yes\n" for member, party in enumerate(labels))
    parties = read("date,rollcall,member,party,vote\n" + rows).votes["party"]
    assert list(parties) == ["Grüne", "Grüne", "SPÖ", "SPÖ", "A", "Å"]


def test_a_same_member_that_joins_nobody_is_noted(read):
    text = "date,rollcall,member,vote\n2021-01-25,1,7,yes\n2021-01-26,2,8,no\n"
    assert not read(text, same_member={"8": "7"}).important
    assert "“80”" in read(text, same_member={"80": "7"}).important["Members not joined"]
