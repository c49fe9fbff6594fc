"""Which column is taken for what: guesses, positions, header rows and attributes."""

import random

import pytest

from hemicycle.errors import HemicycleError

NAMES = ["Al Bo", "Cy Do", "Ed Fa", "Gil Ho"]


def long(header, row):
    """Four members in three roll calls; `row` may use m, r and n for their numbers."""
    rows = (row.format(m=m, r=r, n=4 * r + m, odd=m % 2) for r in (1, 2, 3) for m in (1, 2, 3, 4))
    return "\n".join([header, *rows])


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("date,rollcall,member,vote,term", "2021-01-2{r},{r},{m},y,term {odd}"),
        ("date,vote_id,motion_id,member,vote", "2021-01-2{r},{n},{r},{m},y"),
        ("date,rollcall,member,vote,title,yes,url", "2021-01-2{r},{r},{m},y,Dr {m},{odd},/{n}"),
        ("Tag,rollcall,member,vote,born", "2021-01-2{r},{r},{m},y,1950-01-0{m}"),
        ("date,id,member,vote", "2021-01-2{r},{r},{m},y"),
        ("id,vote_event_id,option,voter_id,start_date", "{n},{r},yes,{m},2021-01-2{r}T10:00"),
    ],
)
def test_a_guessed_column_fits_its_role(read, header, row):
    result = read(long(header, row))
    assert result.rollcalls.astype(str).to_numpy().tolist() == [
        [f"{r}", f"2021-01-2{r}", "", "", "", "4", "0", "0", "0"] for r in (1, 2, 3)
    ]


def test_a_members_own_date_dates_no_roll_call(read):
    assert not read(long("rollcall,member,vote,start_date", "{r},{m},y,2020-01-0{m}")).records.dated


@pytest.mark.parametrize(
    ("header", "row", "message"),
    [
        ("date,vote_id,member,vote", "2021-01-2{r},{n},{m},y", "same on all its ballots"),
        ("a,b,rollcall,member,vote", "2021-01-2{r},2020-01-2{r},{r},{m},y", "several columns of"),
    ],
)
def test_without_a_fitting_column_the_user_is_asked(read, header, row, message):
    with pytest.raises(HemicycleError, match=message):
        read(long(header, row))


@pytest.mark.parametrize(
    ("surnames", "yes", "no", "codes"),
    [("House,Bill,Nay,State", "yes", "no", {}), ("House,Bill,Al,Bo", 1, 6, {1: "yes", 6: "no"})],
)
def test_members_may_be_named_like_roles(read, surnames, yes, no, codes):
    result = read(f"date,{surnames}\n2021-01-25,{yes},{no},{no},{yes}\n", codes=codes)
    assert (set(result.names), result.tally) == (set(surnames.split(",")), [2, 2, 0, 0])


@pytest.mark.parametrize("remark", ["Amendment", "Vote passed (Y/N)", "Key vote", "On time?"])
def test_a_remark_on_the_motion_is_no_member_in_either_layout(read, remark):
    names = [*NAMES, remark]
    assert list(read(f"date,{','.join(names)}\n2021-01-25,y,n,n,y,y\n").names) == NAMES
    assert list(read("name,2021-01-25\n" + "".join(f"{n},y\n" for n in names)).names) == NAMES


def test_an_odd_column_among_full_names_is_named(read):
    quality = read(f"date,{','.join(NAMES)},Budget\n2021-01-25,y,n,n,y,y\n").records.quality
    assert "Budget" in quality["detail"][quality["important"]].item()


HEADERLESS = "2021-01-25;7;Al;yes\n2021-01-25;7;Bo;no\n"
BY_POSITION = {"date": 1, "rollcall": 2, "member": 3, "vote": 4}


@pytest.mark.parametrize(
    ("top", "settings"),
    [("", {}), ("", {"header_row": 0}), ("Votes\n", {}), ("date;rollcall;who;how\n", {})],
)
def test_columns_by_position_lose_no_row(read, top, settings):
    result = read(top + HEADERLESS, columns=BY_POSITION, **settings)
    assert result.ballots == ["2021-01-25 7 Al - yes", "2021-01-25 7 Bo - no"]


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        (HEADERLESS, {}),
        (
            HEADERLESS,
            {"columns": {"date": "2021-01-25", "rollcall": 7, "member": "Al", "vote": "yes"}},
        ),
        ("y,n,y\nn,n,y\n", {"layout": "members_in_rows"}),
    ],
)
def test_a_first_row_of_data_is_never_taken_for_a_header(read, text, settings):
    with pytest.raises(HemicycleError, match="position"):
        read(text, **settings)


VOTES = "2021-01-25,{0}y,n\n2021-01-26,{0}n,n\n"


@pytest.mark.parametrize(
    "text",
    [
        "date,17,18\nname,Al,Bo\nparty,Red,Blue\nregion,N,East\n" + VOTES.format(""),
        "id,17,18\nname,Al,Bo\nparty,Red,Blue\nregion,N,East\n" + VOTES.format(""),
        "name,Al,Bo\nid,17,18\nparty,Red,Blue\nregion,N,East\ndate,,\n" + VOTES.format(""),
        "member,17,18\nparty,Red,Blue\nregion,N,East\ndate,Al,Bo\n" + VOTES.format(""),
        "Council\n,id,17,18\n,name,Al,Bo\n,party,Red,Blue\n,region,N,East\ndate,title,,\n"
        + VOTES.format("Roads,"),
    ],
)
def test_several_header_rows_describe_the_members(read, text):
    result = read(text)
    assert result.records.members.to_dict("list") == {
        "member": ["17", "18"], "name": ["Al", "Bo"], "region": ["N", "East"],
    }  # fmt: skip
    assert result.ballots == [
        "2021-01-25 1 17 Red yes", "2021-01-25 1 18 Blue no",
        "2021-01-26 2 17 Red no", "2021-01-26 2 18 Blue no",
    ]  # fmt: skip


def test_header_rows_are_named_like_columns(read):
    text = "date,Al,Bo\nFraktion,Red,Blue\nBorn in,Ulm,Aue\n" + VOTES.format("")
    result = read(text, columns={"party": "Fraktion"})
    assert list(result.votes["party"][:2]) == ["Red", "Blue"]
    assert list(result.records.members["born_in"]) == ["Ulm", "Aue"]


def test_attributes_go_to_whichever_they_describe(read):
    header = "date,rollcall,member,vote,State,Result,Sex,Dossier,Seat"
    text = long(header, "2021-01-2{r},{r},{m},y,S{m},Motion Agreed to,{odd},D{r},{m}")
    result = read(text, attributes={"gender": "Sex", "file": "Dossier"})
    assert result.records.members.iloc[0, 2:].to_dict() == {"gender": "1", "state": "S1"}
    assert result.rollcalls.iloc[2, 9:].to_dict() == {"file": "D3", "outcome": "passed"}
    assert read(text, attributes=["Seat"]).records.member_attributes == ["Seat", "state"]
    assert read(text, attributes={}).records.member_attributes == []
    with pytest.raises(HemicycleError, match="cannot be called 'party'"):
        read(text, attributes={"party": "Sex"})


def test_rows_of_members_keep_terms_that_do_not_overlap(read):
    result = read("member,term,2020-01-25,2024-01-25\n1,I,y,\n1,II,,n\n")
    assert list(result.rollcalls["term"]) == ["I", "II"]


def council(remark, seed=0):
    """Two parties of four, who each miss some votes, and a last column made by `remark`."""
    rng = random.Random(seed)
    lines = ["date,Al,Bo,Cy,Di,Ed,Flo,Gus,Hal,Ivy,Last"]
    for n in range(60):
        sides = [rng.choice(["yes", "no"]) for _ in "LR"]
        votes = [
            rng.choices([sides[m % 2], "yes", "no", "absent"], [14, 2, 2, 2])[0] for m in range(9)
        ]
        lines.append(",".join([f"2021-{1 + n // 20:02}-{1 + n % 20:02}", *votes]))
        lines[-1] += "," + remark(votes, sides, rng)
    return "\n".join(lines) + "\n"


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("remark", "is_doubted"),
    [
        (lambda votes, *_: "yes" if votes.count("yes") > votes.count("no") else "no", True),
        (lambda _, __, rng: rng.choice(["yes", "no"]), True),
        (lambda _, sides, __: sides[0], False),  # A loyal member who is never away.
    ],
)
def test_a_column_that_votes_like_no_member_is_named(read, remark, is_doubted, seed):
    doubts = read(council(remark, seed)).important.get("Doubtful members", "")
    assert doubts.endswith(": Last.") if is_doubted else not doubts


def test_a_column_in_other_words_than_the_members_is_none(read):
    result = read(council(lambda _, __, rng: rng.choice("YN")))
    assert (len(result.names), list(result.important)) == (9, ["Columns not read"])


def test_two_clerks_may_spell_votes_differently(read):
    text = "date,Al,Bo,Cy,Di,Ed\n2021-01-25,yes,no,yes,Y,N\n2021-01-26,no,yes,no,N,Y\n"
    assert len(read(text).names) == 5


def test_a_lone_dissenter_is_a_member(read):
    assert len(read("date,Al,Bo,Cy\n2021-01-25,yes,yes,no\n2021-01-26,yes,yes,no\n").names) == 3


@pytest.mark.parametrize(("other", "members"), [("PENNSYL", ["b"]), ("Peru", ["a", "b"])])
def test_the_president_is_no_member_of_congress(read, other, members):
    result = read(f"name,state,V1,V2\na,USA,yes,no\nb,{other},no,no\n")
    assert list(result.names) == members
    assert result.quality.get("Ballots left out", 0) == 4 - 2 * len(members)


@pytest.mark.parametrize(("state", "party"), [("PA", "Democrat"), ("Peru", "100")])
def test_the_parties_of_congress_get_names_for_their_numbers(read, state, party):
    text = f"name,state,party,V1,V2\na,{state},100,yes,no\nb,OH,200,no,no\n"
    assert list(read(text, keep={"party": "100"}).votes["party"]) == [party, party]


def test_every_way_of_writing_a_majority_is_read(read):
    written = ["1/2 of those present", "3 / 5 of Members", "Simple majority", "5/3"]
    rows = "".join(f"2021-01-25,{at},yes,no,{text}\n" for at, text in enumerate(written))
    result = read("date,rollcall,Al,Bo,majority\n" + rows)
    expected = ["1/2 of those present", "3/5 of members", "1/2", "unknown"]
    assert list(result.rollcalls["majority"].fillna("unknown")) == expected
    assert result.quality["Attributes not read"] == 1


def test_a_side_table_among_the_ballots_is_explained(tmp_path, save, load):
    save("people.csv", "member,name,party\n1,Al,Red\n")
    save("votes.csv", "date,rollcall,member,vote\n2021-01-25,1,1,yes\n")
    with pytest.raises(HemicycleError, match=r"people\.csv, votes\.csv are read as ballots"):
        load(tmp_path)
