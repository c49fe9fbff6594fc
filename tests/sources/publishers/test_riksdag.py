import json

import pytest

from hemicycle.errors import HemicycleError
from hemicycle.sources.publishers.catalog import addresses, recognise
from hemicycle.sources.spec import SourceSpec

COLUMNS = (
    "rm,beteckning,votering_id,punkt,namn,intressent_id,parti,valkrets,rost,avser,banknummer,kon,"
    "fodd,datum"
)
ID = "0a1b2c3d-0000-4000-8000-00000000000f"
ROWS = [
    f"2021/22,FiU6,{ID},2,Al Bo,007,s,Ö län,Ja,Sakfrågan,1,man,1950,2022-03-01",
    f"2021/22,FiU6,{ID},2,Cy Do,008,-,Ö län,Avstår,Sakfrågan,2,man,1950,2022-03-01",
    f"2021/22,FiU6,{ID},2,Al Bo,007,s,Ö län,Nej,motivfrågan,1,man,1950,2022-03-01",
    f"2022/23,XU1,{ID[:-1]}e,1,Al Ek,007,FP,Ö län,Frånvarande,sakfrågan,1,man,1950,2022-11-01",
]


def test_json_and_csv_agree(save, load):
    votes = [dict(zip(COLUMNS.split(","), row.split(","), strict=True)) for row in ROWS]
    save("json/empty.json", '{"dokvotering": null}')
    for path in (
        save("json/a.json", json.dumps({"dokvotering": {"votering": votes}})).parent,
        save("bare.csv", "\ufeff" + "\n".join(ROWS)),
        save("headed.csv", "\n".join(["Votes", COLUMNS, *ROWS])),
    ):
        assert recognise(path) == "riksdag"
        result = load(path, source="riksdag")
        assert [ballot[46:] for ballot in result.ballots] == [
            "F 007 Social Democrats yes",
            "F 008 - abstain",
            "F-motivfrågan 007 Social Democrats no",
            "E 007 Liberals absent",
        ]
        assert list(result.rollcalls["term"]) == ["2018-2022", "2018-2022", "2022-2026"]
        assert result.rollcalls.loc[0, ["title", "topic"]].tolist() == [
            "2021/22:FiU6, point 2",
            "Finance",
        ]
        assert len(load(path, source="riksdag", years="2022-").rollcalls) == 1


def test_a_session_without_votes_yet_is_passed_over(save, load):
    save("votering-202324.csv", "\ufeff")
    result = load(save("votering-202223.csv", "\n".join(ROWS)).parent, source="riksdag")
    assert (len(result.votes), result.quality["Empty files"]) == (4, 1)


def test_other_files_are_refused(save, load):
    with pytest.raises(HemicycleError, match=r"a\.json is not a vote of the Riksdag"):
        load(save("a.json", '{"dokvotering": {"votering": [{"rm": "20'), source="riksdag")
    with pytest.raises(HemicycleError, match=r"a\.csv has 3 columns"):
        load(save("a.csv", "1,2,3\n4,5,6\n"), source="riksdag")


def test_a_session_is_asked_for_by_its_first_year():
    files = addresses(SourceSpec(source="riksdag", years=[1999, 2008]))
    assert list(files) == ["votering-19992000.csv.zip", "votering-200809.csv.zip"]


def test_the_real_files(shared_data, load):
    as_json, as_csv = (
        load(shared_data / "riksdag" / f"votering-201819-201920.{ending}", source="riksdag")
        for ending in ("json.tar.xz", "rebuilt.csv.xz")
    )
    assert as_json.tally == [173_551, 48_544, 26_211, 26_706]
    assert (len(as_json.names), len(as_json.rollcalls)) == (393, 788)
    assert as_json.quality["Members with several names"] == 5
    assert as_json.votes.equals(as_csv.votes)
