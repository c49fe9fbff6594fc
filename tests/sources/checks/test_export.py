"""The matrix for R and Stata, and reading it back."""

import pandas as pd
import pytest
from click.testing import CliRunner

from hemicycle.cli import main
from hemicycle.config import read_config, resolve_datasets
from hemicycle.sources.read import read_records

VOTES = """
    date,rollcall,title,member,name,party,vote
    2021-03-01,2,"Roads, again",007,Zoë Ek,Red,yes
    2021-03-01,2,"Roads, again",8,Al Bo,Blue,absent
    2021-03-01,2,"Roads, again",NA,Cy Do,,no
    2021-03-09,10,Parks,007,Zoë Ek,Blue,abstain
    2021-03-09,10,Parks,8,Al Bo,Blue,no
"""


@pytest.fixture
def exported(save, tmp_path):
    def exported(text):
        arguments = [str(save("council.csv", text)), "--out", str(tmp_path / "out")]
        return CliRunner().invoke(main, ["export", *arguments]), tmp_path / "out" / "council"

    return exported


def read_back(folder):
    (dataset,) = resolve_datasets(read_config(folder / "config.yaml"), folder).values()
    return read_records(dataset)


def test_the_matrix_has_voteviews_codes_and_side_tables_in_its_order(exported):
    result, folder = exported(VOTES)
    assert "3 members by 2 roll calls" in result.stdout
    assert (folder / "votes.csv").read_text() == 'member,"2","10"\n"007",1,7\n"8",9,6\n"NA",6,0\n'
    members = (folder / "members.csv").read_text("utf-8").splitlines()
    assert members[1:] == ['"007","Zoë Ek","Blue"', '"8","Al Bo","Blue"', '"NA","Cy Do",']
    stata = pd.read_stata(folder / "votes.dta")
    assert stata.iloc[0].to_dict() == {
        "member": "007",
        "name": "Zoë Ek",
        "party": "Blue",
        "v1": 1,
        "v2": 7,
    }


def test_an_export_reads_back_as_it_was(exported, read):
    before, after = read(VOTES).records, read_back(exported(VOTES)[1])
    for table in ("votes", "rollcalls", "members"):
        pd.testing.assert_frame_equal(getattr(after, table), getattr(before, table))
    assert not after.quality["important"].any()


def test_an_export_is_analysed_as_its_dataset_was(save, tmp_path):
    settings = ["--set", "absence_is_position=true", "--set", "positions.right=[Blue]"]
    CliRunner().invoke(main, ["export", str(save("a.csv", VOTES)), "--out", tmp_path, *settings])
    (dataset,) = resolve_datasets(read_config(tmp_path / "a" / "config.yaml"), tmp_path).values()
    assert (dataset.absence_is_position, dataset.positions.right) == (True, ("Blue",))


def test_an_undated_export_reads_back_in_its_order(exported):
    after = read_back(exported("member,party,z,a\n1,Red,yes,no\n2,Blue,no,no\n")[1])
    assert (after.dated, list(after.rollcalls["rollcall"])) == (False, ["z", "a"])
    assert list(after.votes["vote"]) == ["yes", "no", "no", "no"]


def test_text_stays_text_in_a_spreadsheet(exported):
    text = VOTES.replace("Parks", "=1+1").replace(",10,", ",@a,").replace("007", "+x")
    _, folder = exported(text)
    assert (folder / "votes.csv").read_text().startswith("""member,"2","'@a"\n"'+x",1,7\n""")
    assert ""","'=1+1",""" in (folder / "rollcalls.csv").read_text()
    assert len(read_back(folder).votes) == 5


def test_nothing_is_overwritten(exported, save):
    own = save("out/council/members.csv", "mine")
    result, folder = exported(VOTES)
    assert "exists" in result.stderr
    assert (list(folder.iterdir()), own.read_text()) == ([own], "mine")
