"""Each publisher's layout in miniature, with invented members."""

import re
import shutil

import openpyxl
import pytest

from hemicycle.errors import HemicycleError
from hemicycle.sources.publishers.catalog import input_files
from hemicycle.sources.spec import SourceSpec

ORD = """
    0079990199 0USA     10000PRESIDENT  116
    007   1141 0ALABAMA 20001MUÑOZ      120
    0079001141 0ALABAMA 32801MUÑOZ      096
    007   1241 0ALABAMA 10001OKAFOR     579
"""


@pytest.fixture
def senate(save):
    save(
        "S007_members.csv",
        """
        congress,chamber,icpsr,party_code,bioname,bioguide_id
        7,President,99901,100,THE PRESIDENT,
        7,Senate,11.0,200,"MUÑOZ, Al",M1
        7,Senate,90011,328,"MUÑOZ, Al",M1
        7,Senate,12,100,"OKAFOR, Bo",
        """,
    )
    save(
        "S007_rollcalls.csv",
        """
        congress,chamber,rollnumber,date,yea_count,nay_count,bill_number,vote_desc,vote_question,dtl_desc
        7,Senate,1,1802-01-01,1,0,S1,,,Roads
        7,Senate,2,1802-01-02,0,0,,,,
        7,Senate,3,1802-01-03,0,1,,,,
        """,
    )
    return save("S007_votes.ord", ORD)


def test_voteview_csv_and_ord_agree(senate, save, load):
    rows = [
        f"7,Senate,{number},{int(line[3:8])}.0,{code}\n"
        for line in map(str.strip, ORD.strip().splitlines())
        for number, code in enumerate(line[36:], 1)
    ]
    as_csv = save("S007_votes.csv", "congress,chamber,rollnumber,icpsr,cast_code\n" + "".join(rows))
    for path in (senate, as_csv, senate.parent):
        result = load(path, source="voteview")
        assert result.ballots == [
            "1802-01-01 S7-1 12 Democrat no",
            "1802-01-01 S7-1 M1 Republican yes",
            "1802-01-02 S7-2 12 Democrat abstain",
            "1802-01-02 S7-2 M1 Republican yes",
            "1802-01-03 S7-3 12 Democrat absent",
            "1802-01-03 S7-3 M1 - no",
        ]
        assert result.quality["Totals that match"] == result.quality["Ballots left out"] == 3


@pytest.mark.parametrize("day", ["2005-01-26", "1/26/2005"])
def test_cloture_needs_three_fifths_however_its_date_is_written(senate, load, day):
    listing = senate.with_name("S007_rollcalls.csv")
    text = re.sub(r"1802-01-0\d", day, listing.read_text())
    listing.write_text(text.replace("S1,,,Roads", "PN1,,On the Cloture Motion,"))
    assert load(senate, source="voteview").rollcalls["majority"][0] == "3/5 of members"


def test_voteview_says_what_is_missing(senate, save, load):
    with pytest.raises(HemicycleError, match="no votes file for that `chamber`"):
        load(senate.parent, source="voteview", chamber="house")
    with pytest.raises(HemicycleError, match="line 4: expected"):
        load(save("S007_votes.ord", ORD[:-2]), source="voteview")
    save("S007_votes.ord", ORD).with_name("S007_members.csv").unlink()
    with pytest.raises(HemicycleError, match=r"needs S007_members\.csv"):
        load(senate, source="voteview")


def test_the_input_files_are_enough_to_read(senate, save, load, tmp_path):
    save("notes.csv", "unrelated")
    (copy := tmp_path / "copy").mkdir()
    for path in input_files(SourceSpec(source="voteview", path=senate)):
        shutil.copy(path, copy)
    assert len(list(copy.iterdir())) == 3
    assert load(copy, source="voteview").ballots == load(senate, source="voteview").ballots


def test_howtheyvote_learns_new_terms_from_the_memberships(save, load):
    ballots = save(
        "member_votes.csv",
        "group_code,position,member_id,vote_id\nNI,FOR,1,5\nEPP,DID_NOT_VOTE,2,5\n,AGAINST,1,6\n",
    )
    with pytest.raises(HemicycleError, match="dates of roll calls are in a file named like votes"):
        load(ballots, source="howtheyvote")
    save("group_memberships.csv", "member_id,term,start_date\n2,11,2026-09-01\n1,11,2026-07-17\n")
    save(
        "votes.csv",
        """
        id,timestamp,display_title,description,count_for,count_against,count_abstention,count_did_not_vote
        5,2024-04-25 12:00:00,Fish,,1,0,0,1
        6,2026-07-18 12:00:00,Fowl,§ 2,0,1,0,0
        """,
    )
    result = load(ballots, source="howtheyvote")
    assert result.ballots == [
        "2024-04-25 5 1 - yes",
        "2024-04-25 5 2 EPP absent",
        "2026-07-18 6 1 - no",
    ]
    assert list(result.rollcalls["term"]) == ["9", "11"]
    assert result.quality["Totals that match"] == 2


def test_howtheyvote_tells_amendments_from_main_votes(save, load):
    save("members.csv", "id,first_name,last_name,country_code\n1,Al,BO,FRA\n")
    save(
        "votes.csv",
        """
        id,timestamp,display_title,description,is_main,result,count_for,count_against,count_abstention,count_did_not_vote
        5,2024-04-25 12:00:00,Fish,,True,ADOPTED,1,0,0,0
        6,2024-04-25 12:01:00,Fish,Am 2,False,REJECTED,0,1,0,0
        """,
    )
    text = "vote_id,member_id,position,group_code\n5,1,FOR,GREEN_EFA\n6,1,AGAINST,GREEN_EFA\n"
    ballots = save("member_votes.csv", text)
    result = load(ballots, source="howtheyvote")
    assert result.records.members.iloc[0].tolist() == ["1", "Al BO", "France"]
    assert list(result.rollcalls["outcome"]) == ["passed", "failed"]
    assert result.quality["Amendments included"] == 1
    main, amendments = (
        load(ballots, source="howtheyvote", **{how: {"is_main": True}}) for how in ("keep", "drop")
    )
    assert main.ballots == ["2024-04-25 5 1 Greens/EFA yes"]
    assert amendments.ballots == ["2024-04-25 6 1 Greens/EFA no"]


def test_camara_keeps_the_floor(save, load):
    save(
        "votacoes-2023.csv",
        "id;siglaOrgao;descricao;votosSim;votosNao\n1-1;PLEN;X;1;0\n1-2;CCJC;Y;1;0\n",
    )
    ballots = save(
        "votacoesVotos-2023.csv",
        "\ufeff"
        '"idVotacao";"dataHoraVoto";"voto";"deputado_id";"deputado_nome";"deputado_siglaPartido";'
        '"deputado_idLegislatura"\n'
        '"1-1";"2023-03-01T23:59:50";"Sim";"1";"Al";"PT";"57"\n'
        '"1-1";"2023-03-02T00:00:10";"Obstrução";"2";"Bo";"S.PART.";"57"\n'
        '"1-1";"2023-03-01T23:59:55";"";"3";"Cy";"PL";"57"\n'
        '"1-2";"2023-03-05T10:00:00";"Sim";"1";"Al";"PT";"57"\n',
    )
    result = load(ballots.parent, source="camara", years=2023)
    assert result.ballots == [
        "2023-03-01 1-1 1 PT yes",
        "2023-03-01 1-1 2 - abstain",
        "2023-03-01 1-1 3 PL absent",
    ]
    assert result.quality["Ballots left out"] == 1


def test_camara_leaves_out_secret_ballots(save, load):
    save(
        "votacoes-2023.csv",
        "id;siglaOrgao;descricao;votosSim;votosNao;aprovacao\n1;PLEN;X;1;0;0\n2;PLEN;Y;1;0;1\n",
    )
    ballots = save(
        "votacoesVotos-2023.csv",
        """
        idVotacao;dataHoraVoto;voto;deputado_id;deputado_nome;deputado_siglaPartido;deputado_siglaUf;deputado_idLegislatura
        1;2023-03-01;Sim;1;Al;UNIÃO;AC;57
        1;2023-03-01;Branco;2;Bo;PT;SP;57
        2;2023-03-02;;1;Al;UNIÃO;AC;57
        2;2023-03-02;Artigo 17;2;Bo;PT;SP;57
        """,
    )
    result = load(ballots, source="camara")
    assert result.ballots == ["2023-03-01 1 1 União Brasil yes", "2023-03-01 1 2 PT abstain"]
    assert result.quality["Ballots left out"] == 2
    assert list(result.records.members["state"]) == ["AC", "SP"]
    assert list(result.rollcalls["outcome"]) == ["failed"]


@pytest.fixture
def parliament(save):
    def parliament(name, first_id, day):
        people = f"{first_id}|Al|Bo|Lab\n{first_id + 1}|Cy|Do|Con\n"
        save(
            f"votematrix-{name}.txt", ("mpid|firstname|surname|party\n" + people).replace("|", "\t")
        )
        matrix = (
            f"rowid|date|voteno|Bill|mpid{first_id}|mpid{first_id + 1}\n{first_id}|{day}|7|B|2|4\n"
        )
        return save(f"votematrix-{name}.dat", matrix.replace("|", "\t"))

    return parliament


def test_publicwhip_follows_members_across_parliaments_but_not_houses(parliament, load, tmp_path):
    parliament(2017, 10, "2018-01-10")
    parliament(2019, 20, "2020-01-10")
    lords = parliament("lords", 30, "2021-01-10")
    commons = load(tmp_path, source="publicwhip")
    assert commons.names == {"10": "Al Bo", "11": "Cy Do"}
    assert (len(commons.rollcalls), commons.quality["Files left out"]) == (2, 1)
    assert load(lords, source="publicwhip").rollcalls.loc[0, ["chamber", "url"]].tolist() == [
        "House of Lords",
        "https://www.publicwhip.org.uk/division.php?date=2021-01-10&number=7&house=lords",
    ]


@pytest.mark.parametrize("labour", ["Lab", "Labour", "lab*"])
def test_a_party_is_chosen_by_its_label_or_its_name(parliament, load, labour):
    def parties(**settings):
        votes = load(parliament(2017, 10, "2018-01-10"), source="publicwhip", **settings).votes
        return list(votes["party"].astype(object).fillna("-"))

    assert parties(keep={"party": labour}) == ["Labour"]
    assert parties(drop={"party": labour}) == ["Conservative"]
    if "*" not in labour:
        assert parties(no_party=[labour]) == ["-", "Conservative"]
        assert parties(parties={labour: "Reds"}) == ["Reds", "Conservative"]
        assert parties(parties={"Con": labour}) == ["Labour", "Labour"]
        assert parties(parties={labour: "Lab"}, keep={"party": "Lab"}) == ["Lab"]


def test_publicwhip_joins_switchers_but_not_namesakes(save, load):
    people = ["1 Al Bo Con", "2 Al Bo Lab", "3 Cy Do Lab", "4 Cy Do Con", "5 Never Votes SF"]
    header = "file: votematrix\n5_mps\n\nmpid firstname surname party URL\n"
    save("votematrix-2019.txt", (header + " u\n".join(people)).replace(" ", "\t"))
    matrix = """
        rowid|date|voteno|Bill|mpid1|mpid2|mpid3|mpid4|mpid5|
        30|2021-01-03|1|Fish &amp; Chips|-9| 5| 2| -9|-9|
        20|2020-01-02|2|B|-9|-9|-9|3|-9|
        10|2020-01-01|1|C|1|-9|4|2|-9|
    """
    result = load(save("votematrix-2019.dat", matrix.replace("|", "\t")), source="publicwhip")
    assert result.names == {"1": "Al Bo", "3": "Cy Do", "4": "Cy Do"}
    assert [ballot[14:] for ballot in result.ballots if ballot[14] == "1"] == [
        "1 Conservative yes",
        "1 Conservative absent",
        "1 Labour no",
    ]
    assert result.rollcalls["title"].iloc[-1] == "Fish & Chips"
    assert result.quality["Members without ballots"] == 1


def test_bundestag_follows_names_through_their_spellings(tmp_path, load):
    def sheet(file, number, *people):
        book = openpyxl.Workbook()
        marks = ["ja", "nein", "Enthaltung", "ungültig", "nichtabgegeben"]
        book.active.append(
            ["Wahlperiode", "Sitzungnr", "Abstimmnr", "Fraktion/Gruppe", "Name", "Vorname", *marks]
        )
        for *person, mark in people:
            book.active.append([20, 3, number, *person, *(int(mark == m) for m in marks)])
        book.save(tmp_path / file)

    namesakes = [("SPD", "Berg (Ulm)", "Jo", "ja"), ("SPD", "Berg (Kiel)", "Jo", "nein")]
    sheet("20220101_1_xls.xlsx", 1, ("BÜ90/GR", "Tal (Aue)", "Rene", "ja"), *namesakes)
    sheet("20220202_2-xls.xlsx", 2, ("BÜNDNIS`90/DIE GRÜNEN", "Tal", "René B.", "nichtabgegeben"))
    assert load(tmp_path, source="bundestag").ballots == [
        "2022-01-01 20-3-1 berg-kiel-jo SPD no",
        "2022-01-01 20-3-1 berg-ulm-jo SPD yes",
        "2022-01-01 20-3-1 tal-aue-rene Grüne yes",
        "2022-02-02 20-3-2 tal-aue-rene Grüne absent",
    ]
    sheet("list.xlsx", 3, *namesakes)
    with pytest.raises(HemicycleError, match=r"list\.xlsx has no date in its name"):
        load(tmp_path, source="bundestag")


def test_bundestag_follows_a_new_surname_and_parts_namesakes(save, load, tmp_path):
    header = "Wahlperiode,Sitzungnr,Abstimmnr,Fraktion/Gruppe,Name,Vorname,ja,nein,Enthaltung,ungültig,nichtabgegeben\n"  # noqa: E501
    save(
        "20200110.csv",
        header + "19,1,1,SPD,Tal,Eva,1,0,0,0,0\n19,1,1,FDP,Berg (Ulm),Jo Al,0,1,0,0,0\n",
    )
    save(
        "20220110.csv",
        header + "20,1,1,SPD,Tal-See,Eva,1,0,0,0,0\n20,1,1,AfD,Berg (Aue),Jo Ed,0,1,0,0,0\n",
    )
    assert set(load(tmp_path, source="bundestag").names) == {
        "tal-eva",
        "berg-ulm-jo-al",
        "berg-aue-jo-ed",
    }


def test_unga_does_not_pass_off_weekdays_as_days(save, load):
    save(
        "roll_calls.csv",
        """
        rcid,session,date,unres,short,descr
        1,40,1985-12-05,R/1,PEACE,On peace
        2,55,2000-12-20,R/2,FISH,
        3,60,2005-12-05,,,On the sea
        """,
    )
    text = "rcid,country,country_code,vote\n1,Oz,OZ,yes\n2,Oz,OZ,no\n3,Oz,OZ,no\n"
    table = load(save("unvotes.csv", text), source="unga").rollcalls
    assert list(table["date"].astype(str)) == ["1985-12-01", "2000-12-20", "2005-12-05"]
    assert list(table["date_precision"].fillna("")) == ["month", "", ""]
    assert list(table["title"]) == ["R/1 – On peace", "R/2 – FISH", "On the sea"]


def test_unga_keeps_na_and_states_without_a_code(save, load):
    save("roll_calls.csv", "rcid,session,date,unres,short\n3,1,1946-01-01,R/1,Peace\n")
    text = "rcid,country,country_code,vote\n3,Narnia,NA,yes\n3,Oz,,no\n3,Ys,,no\n4,Oz,,no\n"
    result = load(save("unvotes.csv", text), source="unga")
    assert result.names == {"NA": "Narnia", "Oz": "Oz", "Ys": "Ys"}
    assert result.quality["Ballots left out"] == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"source": "duma", "columns": {"vote": "x"}}, "does not use `columns`"),
        ({"congresses": 3}, "does not use `congresses`"),
        ({"source": "senate"}, "unknown source"),
        ({"start": "2020-01-02", "end": "2020-01-01"}, "is after"),
        ({"encoding": "ansi-ish"}, "not an encoding"),
        ({"members": {}}, "a side table needs"),
    ],
)
def test_settings_that_would_do_nothing_are_refused(settings, message):
    with pytest.raises(ValueError, match=message):
        SourceSpec(**settings)
