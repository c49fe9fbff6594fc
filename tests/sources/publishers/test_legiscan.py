import shutil

import pytest

from hemicycle.errors import HemicycleError
from hemicycle.sources.publishers.catalog import recognise


@pytest.fixture
def session(save):
    """Write a session with one roll call, in which member 1 has the party given."""

    def session(folder, number, day, party="D"):
        save(
            f"{folder}/csv/people.csv",
            f"people_id,name,party,district\n1,Al Bo,{party},HD-001\n2,Cy Do,I,HD-002\n",
        )
        save(
            f"{folder}/csv/rollcalls.csv",
            "bill_id,roll_call_id,date,chamber,description,yea,nay,nv,absent,total\n"
            f"7,{number},{day},House,Third Reading: Roll Call # 3,1,0,1,0,2\n",
        )
        save(
            f"{folder}/csv/bills.csv",
            "bill_id,bill_number,title,url\n7,HB1,Roads,https://legiscan.com/OR/bill/HB1/2023\n",
        )
        rows = f"{number},1,1,Yea\n{number},2,3,NV\n"
        return save(f"{folder}/csv/votes.csv", "roll_call_id,people_id,vote,vote_desc\n" + rows)

    return session


def test_sessions_share_members_but_not_their_parties(session, load, tmp_path):
    session("OR/2021-2022_Regular_Session", 11, "2021-03-01")
    session("OR/2022-2022_1st_Special_Session", 12, "2022-09-01")
    session("OR/2023-2023_Regular_Session", 13, "2023-03-01", party="R")
    result = load(tmp_path, source="legiscan")
    assert [ballot[11:] for ballot in result.ballots] == [
        "11 1 Democrat yes",
        "11 2 - absent",
        "12 1 Democrat yes",
        "12 2 - absent",
        "13 1 Republican yes",
        "13 2 - absent",
    ]
    assert list(result.rollcalls["term"]) == ["2021-2022", "2021-2022", "2023"]
    assert result.rollcalls.loc[0, ["title", "type", "url"]].tolist() == [
        "HB1 Roads – Third Reading: Roll Call # 3",
        "Third Reading",
        "https://legiscan.com/OR/rollcall/HB1/id/11",
    ]
    assert result.records.members.loc[0, ["state", "constituency"]].tolist() == ["Oregon", "HD-001"]
    assert result.quality["Totals that match"] == 3


def test_two_states_are_two_legislatures(session, load, tmp_path):
    for number, state in enumerate(["OR", "WA"]):
        session(f"loose/{state}/2023-2023_Regular_Session", number + 1, "2023-03-01")
        shutil.make_archive(tmp_path / "zips" / state, "zip", tmp_path / "loose", state)
    assert recognise(tmp_path / "zips") == "legiscan"
    chambers = load(tmp_path / "zips", source="legiscan").rollcalls["chamber"]
    assert list(chambers) == ["OR House", "WA House"]


def test_a_missing_table_is_named(session, load, tmp_path):
    session("OR/2021-2022_Regular_Session", 11, "2021-03-01")
    session("OR/2023-2023_Regular_Session", 12, "2023-03-01").with_name("people.csv").unlink()
    with pytest.raises(HemicycleError, match=r"2023_Regular_Session/csv/votes.csv needs people"):
        load(tmp_path, source="legiscan")


def test_oregon(shared_data, load):
    everything = load(shared_data / "legiscan", source="legiscan", min_ballots=1)
    assert everything.tally == [67_787, 11_498, 0, 9_002]
    assert (len(everything.names), len(everything.rollcalls)) == (90, 3_394)
    floor = load(shared_data / "legiscan", source="legiscan").rollcalls
    assert len(floor) == 3_394 - 1_780
    listed = floor[["yes", "no", "absent"]].sum(axis=1).groupby(floor["chamber"])
    assert listed.median().to_dict() == {"House": 60, "Senate": 30}
