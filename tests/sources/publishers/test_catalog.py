"""What holds for every publisher."""

import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from hemicycle.commands.sources import sources
from hemicycle.config import read_config, resolve_datasets
from hemicycle.sources.publishers.catalog import PUBLISHERS, SOURCES, recognise

ROOT = Path(__file__).parents[3]


def test_listing_imports_no_publisher():
    code = "import sys, hemicycle.config as c; list(c.SOURCES); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "hemicycle.sources.publishers.psp"} & set(loaded)


@pytest.mark.parametrize("name", PUBLISHERS)
def test_each_has_a_ready_config_and_a_place_in_the_manual(name):
    config = ROOT / "config" / f"{name}.yaml"
    for dataset in resolve_datasets(read_config(config), config.parent).values():
        assert dataset.source == name
        assert dataset.path or SOURCES[name].base
        assert set(dataset.positions.right) <= set(dataset.party_colours)
    assert f"\n## {name}\n" in (ROOT / "docs" / "sources.md").read_text("utf-8")


def test_the_command_lists_them_all():
    rows = CliRunner().invoke(sources).output.split("\n\n")[0].splitlines()[1:]
    assert [row.split()[0] for row in rows] == PUBLISHERS
    assert rows[PUBLISHERS.index("duma")].endswith("downloaded; none after March 2024")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("votes.csv", "date,rollcall,member,vote\n2020-01-01,1,Al,yes\n"),
        ("votes.csv", "roll_call_id,people_id,vote_desc,date\n1,1,Yea,2020-01-01\n"),
        ("votes.csv", "vote_event_id,voter_id,option,start_date\n1,1,yes,2020-01-01\n"),
        ("council_votes.csv", "rollnumber,icpsr,cast_code,date\n1,1,1,2020-01-01\n"),
        ("member_votes.csv", "vote_id,member_id,position\n1,1,FOR\n"),
        ("2020.json", '[{"deputy": "Al", "faction": "A", "result": "accept"}]'),
        ("mine.json", '{"votes": [{"start_date": "2020-01-01", "voter_id": 1, "option": "yes"}]}'),
        ("20200101.xlsx", "not a workbook"),
        ("votes.zip", "not an archive"),
        ("votes.csv", ""),
    ],
)
def test_users_own_tables_are_no_publishers(save, name, text):
    path = save(name, text)
    assert recognise(path) is recognise(path.parent) is None


def test_settings_of_the_general_reader_ask_for_it(save):
    path = save("unvotes.csv", '"","rcid","country","country_code","vote"\n')
    assert recognise(path, ["window", "encoding", "codes"]) == "unga"
    assert recognise(path, ["columns"]) is recognise(path, ["rollcalls"]) is None


def test_the_real_files_are_recognised(shared_data):
    assert {name: recognise(shared_data / name) for name in PUBLISHERS} == {
        n: n for n in PUBLISHERS
    }
    others = [*(shared_data / "tables").glob("*.*"), shared_data / "r-stata"]
    assert {recognise(path) for path in others} == {None}
