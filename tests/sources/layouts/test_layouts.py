"""Wide tables, side tables and filters."""

import pytest

from hemicycle.errors import HemicycleError

BALLOTS = [
    "2021-01-25 a 1 - yes",
    "2021-01-25 a 2 - no",
    "2021-02-03 b 1 - absent",
    "2021-02-03 b 3 - yes",
]
LONG = "rollcall,member,vote\na,1,yes\na,2,no\nb,1,absent\nb,3,yes\n"
DATES = "id,date,body,yeas\na,2021-01-25,floor,1\nb,2021-02-03,committee,2\nc,2021-03-01,floor,0\n"
SIDE = {"rollcalls": {"files": "dates.csv"}}


@pytest.mark.parametrize(
    "text",
    [
        "rollcall,date,1,2,3\na,2021-01-25,Y,N,\nb,2021-02-03,NV,NA,Y\n",
        ",id,date,1,2,3,outcome\n0,a,2021-01-25,Y,N,,lost\n1,b,2021-02-03,NV,,Y,won\n",
        "member,district,a,b\ndate,,2021-01-25,2021-02-03\n1,East,Y,NV\n2,West,N,\n3,Bay,,Y\n",
    ],
)
def test_wide_tables_need_no_config(read, text):
    result = read(text)
    assert result.ballots == BALLOTS
    assert result.quality["Entries without a ballot"] == 2


def test_dates_may_head_the_columns_and_repeat(read):
    result = read("name,party,2021-01-25,2021-01-25\nAl,Red,yes,no\n")
    assert result.ballots == [
        "2021-01-25 2021-01-25 Al Red yes",
        "2021-01-25 2021-01-25 (2) Al Red no",
    ]


def test_a_column_of_strange_codes_among_the_votes_is_an_error(read):
    text = "rollcall,date,Al,Bo,Cy\na,2021-01-25,yes,chair,no\n"
    with pytest.raises(HemicycleError, match="'chair'"):
        read(text)
    assert list(read(text, ignore="B*").names) == ["Al", "Cy"]


def test_rows_of_members_keep_their_chambers_apart(read):
    result = read("member,chamber,2021-01-25\n1,Upper,yes\n2,Lower,no\n")
    assert result.rollcalls[["chamber", "yes", "no"]].to_numpy().tolist() == [
        ["Lower", 0, 1],
        ["Upper", 1, 0],
    ]


def test_side_tables_give_dates_names_parties_and_totals(save, read):
    save("dates.csv", DATES)
    people = save(
        "far/p.csv", "id,first_name,last_name,party\n1.0,Al,Bo,Red\n002,Cy,Do,Blue\n9,E,F,Red"
    )
    result = read(LONG, members={"path": people}, **SIDE)
    assert result.ballots[:2] == ["2021-01-25 a 1 Red yes", "2021-01-25 a 2 Blue no"]
    assert result.names == {"1": "Al Bo", "2": "Cy Do", "3": "3"}
    for check in ("Totals that match", "Totals that differ", "Roll calls without ballots"):
        assert result.quality[check] == 1
    assert result.quality["Members not listed"] == result.quality["Members without ballots"] == 1
    assert "no. b of 2021-02-03 (1 yes, stated 2)" in " ".join(result.records.quality["detail"])


def test_restarting_numbers_join_by_term(save, read):
    save("dates.csv", "term,rollcall,date\nI,1,2020-05-05\nII,1,2024-05-05\n")
    result = read("term,rollcall,member,vote\nII,1,x,no\nI,1,x,yes\n", **SIDE)
    assert result.ballots == ["2020-05-05 I:1 x - yes", "2024-05-05 II:1 x - no"]


def test_a_filter_cannot_apply_to_only_some_files(save, load):
    save("a.csv", "date,rollcall,member,vote,body\n2021-01-25,a,1,yes,floor\n")
    path = save("b.csv", "date,rollcall,member,vote\n2021-01-25,b,1,yes\n")
    with pytest.raises(HemicycleError, match="body, which only some of the files have"):
        load(path.parent, keep={"body": "floor"})


def test_tables_without_ids_join_by_position(save, read):
    save("dates.csv", "year,month,day\n2021,1,25\n2021,2,3\n")
    save("people.csv", "name\nAl\nBo\n")
    settings = {
        "layout": "members_in_columns",
        "codes": {1: True, 2: False, 0: "not_in_office"},  # as YAML reads a bare yes and no
        "members": {"files": "people.csv", "columns": {"member": []}},
        **SIDE,
    }
    result = read("x,x\n1,0\n1,2\n", **settings)
    assert result.ballots == [
        "2021-01-25 1 x - yes",
        "2021-02-03 2 x - yes",
        "2021-02-03 2 x (2) - no",
    ]
    assert result.names == {"x": "Al", "x (2)": "Bo"}
    with pytest.raises(HemicycleError, match="2 rows and the ballots have 3 roll calls"):
        read("x,y\n1,0\n1,2\n2,2\n", **settings)


@pytest.mark.parametrize(
    ("dates", "message"),
    [
        (
            DATES + "a,2021-06-06,floor,1\n",
            "dates.csv, row 2; dates.csv, row 5.*more than one date",
        ),
        (DATES.replace("2021-02-03", "soon"), "dates.csv, row 3: 'soon' is not a date"),
        (DATES.replace("\nb,", "\nd,"), "votes.csv, row 4: roll call 'b' has no date"),
        (DATES.replace("id,", "key,"), "dates.csv has no column of ids"),
        ("id,date\nz,2021-01-01\n", "No roll call of the ballots"),
    ],
)
def test_faults_in_a_side_table_are_located(save, read, dates, message):
    save("dates.csv", dates)
    with pytest.raises(HemicycleError, match=message):
        read(LONG, **SIDE)


@pytest.mark.parametrize(
    ("settings", "kept"),
    [
        ({"keep": {"Body": "FLOOR"}}, [0, 1]),
        ({"drop": {"body": "comm*"}}, [0, 1]),
        ({"drop": {"member": [2, 3]}}, [0, 2]),
        ({"start": "2021-02-03"}, [2, 3]),
        ({"end": "2021-01-25"}, [0, 1]),
        ({"terms": {"old": "2020-01-01", "new": "2021-02-03"}, "keep": {"term": "new"}}, [2, 3]),
    ],
)
def test_filters_count_what_they_leave_out(save, read, settings, kept):
    save("dates.csv", DATES)
    result = read(LONG, infer_absences=False, **SIDE, **settings)
    assert result.ballots == [BALLOTS[at] for at in kept]
    assert result.quality["Ballots left out"] == 2


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"keep": {"organ": "floor"}}, "'organ', which no table has"),
        ({"keep": {"member": "nobody"}}, "No ballots are left.*member is not “nobody”"),
        ({"start": "2030-01-01"}, "No ballots are left.*from 2021-01-25 to 2021-02-03"),
        ({"min_ballots": 3}, "No ballots are left.*fewer than 3 members"),
    ],
)
def test_filters_that_leave_nothing_say_why(save, read, settings, message):
    save("dates.csv", DATES)
    with pytest.raises(HemicycleError, match=message):
        read(LONG, **SIDE, **settings)


@pytest.mark.parametrize("outcome", ["Passed", "Motion carried?", "RESULT"])
def test_a_column_of_outcomes_is_no_member(read, outcome):
    table = read(f"date,Al,Bo,{outcome}\n2021-01-25,yes,yes,Yes\n2021-01-26,yes,no,No\n")
    assert set(table.names) == {"Al", "Bo"}
    assert table.tally == [3, 1, 0, 0]
    assert "Columns not read" in table.quality or list(table.rollcalls["outcome"]) == [
        "passed",
        "failed",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "rollcall,date,1,2,3\na,2021-01-25,Y,N,\nb,2021-02-03,NV,,Y\nTotal,,1,1,1\n",
        "rollcall,date,1,2,3\na,2021-01-25,Y,N,\nb,2021-02-03,NV,,Y\n,TOTALS:,50%,0%,100%\n",
        "member,a,b,Total\ndate,2021-01-25,2021-02-03,\n1,Y,NV,1\n2,N,,1\n3,,Y,1\nTotal ayes,1,1,2",
    ],
)
def test_a_row_of_totals_is_skipped_and_counted(read, text):
    result = read(text)
    assert (result.ballots, result.quality["Rows left out"]) == (BALLOTS, 1)


def test_what_is_merely_called_total_is_kept(read):
    codes = {"1": "yes", "0": "no"}
    assert read("title,date,Al,Bo\nTotal,2021-01-25,1,0\n", codes=codes).tally == [1, 1, 0, 0]
    assert set(read("name,2021-01-25\nAl,yes\nTotal,no\n").names) == {"Al", "Total"}


@pytest.mark.parametrize(
    ("rows", "skipped"),
    [
        (("TRUE,yes,no,yes", "FALSE,no,no,"), True),
        (("TRUE,TRUE,FALSE,absent", "FALSE,TRUE,TRUE,absent"), False),
        (("TRUE,yes,no,yes", "FALSE,TRUE,no,"), False),
        (("yes,yes,no,yes", "no,no,no,"), False),
    ],
)
def test_a_column_of_tick_boxes_is_no_member(read, rows, skipped):
    table = read("date,Late,Al,Bo,Cy\n2021-01-25,{}\n2021-01-26,{}\n".format(*rows))
    assert ("Late" not in table.names) == ("Columns not read" in table.quality) == skipped
