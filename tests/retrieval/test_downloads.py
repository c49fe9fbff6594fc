"""Retrieval from a real server on loopback, with the real readers as the check."""

import gzip
import io
import json
import shutil
import zipfile
from datetime import UTC, datetime
from types import SimpleNamespace

import pandas as pd
import pytest

from hemicycle.bundle import CONFIGS
from hemicycle.config import Dataset, read_config, resolve_datasets
from hemicycle.errors import HemicycleError
from hemicycle.pipeline import ingestion
from hemicycle.retrieval import fetching, folder
from hemicycle.retrieval.folder import Downloads
from tests.publisher import publishing

NOTHING = ([], [], [])


def table(n_rollcalls):
    rows = [
        f"2020-01-{1 + day:02},{day},{'yes' if (day + seat) % 3 else 'no'},m{seat},Reds"
        for day in range(n_rollcalls)
        for seat in range(5)
    ]
    return "\n".join(["date,rollcall,vote,member,party", *rows, ""]).encode()


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def congress(number, codes="16"):
    key = f"{number},Senate"
    votes = [f"{key},1,{seat},{code}" for seat, code in enumerate(codes, 1)]
    members = [f"{key},{seat},100,Member {seat},B{seat}" for seat in (1, 2)]
    tables = {
        "votes": ["congress,chamber,rollnumber,icpsr,cast_code", *votes],
        "members": ["congress,chamber,icpsr,party_code,bioname,bioguide_id", *members],
        "rollcalls": [
            "congress,chamber,rollnumber,date,yea_count,nay_count,bill_number,vote_question,"
            "vote_desc,dtl_desc",
            f"{key},1,{1787 + 2 * number}-05-01,1,1,S1,On passage,,",
        ],
    }
    files = {
        f"/{kind}/S{number}_{kind}.csv": "\n".join(rows) + "\n" for kind, rows in tables.items()
    }
    files["/parties/HSall_parties.csv"] = "congress,chamber,party_code,party_name\n"
    files["/parties/HSall_parties.csv"] += "110,Senate,100,Democrat\n"
    return {path: text.encode() for path, text in files.items()}


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(fetching._attempt.retry, "sleep", lambda seconds: None)
    with publishing() as server:
        server.files["/votes.csv"] = table(4)
        yield server


@pytest.fixture
def downloads(tmp_path):
    return Downloads.of(tmp_path)


@pytest.fixture
def retrieve(server, downloads):
    def retrieve(path="/votes.csv", **settings):
        return ingestion.retrieve(Dataset(url=server.url + path, **settings), downloads)

    return retrieve


@pytest.fixture
def refused(retrieve, downloads):
    """Assert that a retrieval fails, and leaves the folder as it was."""

    def contents():
        return {file: file.read_bytes() for file in downloads.folder.rglob("*") if file.is_file()}

    def refused(message, *arguments, **settings):
        before = contents()
        with pytest.raises(HemicycleError, match=message):
            retrieve(*arguments, **settings)
        assert contents() == before
        assert not list(downloads.folder.parent.glob(".*"))

    return refused


@pytest.mark.parametrize(
    ("validator", "status"), [("ETag", 304), ("Last-Modified", 304), ("X-Nothing", 200)]
)
def test_the_time_changes_only_with_the_content(
    server, retrieve, downloads, monkeypatch, validator, status
):
    def on_day(day):
        now = datetime(2024, 1, day, tzinfo=UTC)
        monkeypatch.setattr(folder, "datetime", SimpleNamespace(now=lambda zone: now))
        return retrieve(), downloads.entries["votes.csv"].retrieved

    server.validator = validator
    assert on_day(1) == ((["votes.csv"], [], []), "2024-01-01T00:00:00Z")
    assert on_day(2) == (NOTHING, "2024-01-01T00:00:00Z")
    assert server.statuses == [200, status]
    server.files["/votes.csv"], server.modified = table(5), "Thu, 02 Jan 2020 00:00:00 GMT"
    assert on_day(3) == (([], ["votes.csv"], []), "2024-01-03T00:00:00Z")
    assert downloads.path.read_bytes() == table(5)


def test_a_date_within_the_second_of_the_download_is_not_trusted():
    now = "Wed, 01 Jan 2020 00:00:00 GMT"
    assert fetching._conditions({"Last-Modified": now, "Date": now}) == {}


@pytest.mark.parametrize("fault", [503, 429, "cut", "cut, packed, no length"])
def test_a_passing_fault_is_retried_and_a_lasting_one_is_an_error(server, retrieve, refused, fault):
    server.faults["/votes.csv"] = [fault] * 2
    assert retrieve().new == ["votes.csv"]
    server.faults["/votes.csv"] = [fault] * 3
    refused("Try again later")


def test_a_missing_file_is_not_retried(server, refused):
    refused("status 404", "/other.csv")
    assert server.statuses == [404]


def test_a_server_that_is_down(server, retrieve, refused):
    retrieve()
    server.shutdown()
    server.server_close()
    refused("cannot be reached")


def test_a_server_that_falls_silent(server, refused, monkeypatch):
    monkeypatch.setattr(fetching, "TIMEOUT_SECONDS", 0.1)
    server.faults["/votes.csv"] = ["stall"] * 3
    refused("broke off|silent")


def test_a_download_past_the_limit(refused, monkeypatch):
    monkeypatch.setattr(fetching, "MAX_BYTES", 100)
    refused("the limit for a download")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n<HTML><body>Maintenance", "web page"),
        (b'{"error": "quota"}', "JSON"),
        (b"", "cut short"),
        (table(0), "cut short"),
        (table(5)[:-8], "cut short"),
    ],
)
def test_what_is_not_the_file_is_refused_despite_status_200(
    server, retrieve, refused, content, message
):
    retrieve()
    server.files["/votes.csv"] = content
    refused(message)


def test_no_cut_of_the_known_file_passes_when_there_is_no_length(server, retrieve, refused):
    retrieve()
    for length in range(len(table(4)) - 32, len(table(4))):
        server.files["/votes.csv"] = table(4)[:length]
        server.faults["/votes.csv"] = ["no length"] * 3
        refused("cut short")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("/v.csv", table(5)),
        ("/v.csv.gz", gzip.compress(table(5))),
        ("/v.zip", zipped({"votes.csv": table(5)})),
        ("/v.parquet", pd.read_csv(io.BytesIO(table(5))).to_parquet()),
    ],
    ids=["csv", "gzip", "zip", "parquet"],
)
def test_a_first_download_without_a_length_is_refused_if_cut(
    server, retrieve, refused, name, content
):
    server.files[name], server.faults[name] = content, ["cut, no length"] * 3
    refused("cut short|cannot be read", name)
    server.faults[name] = ["no length"]
    assert retrieve(name).new == [name[1:]]


def test_a_cut_that_cannot_be_seen_is_mended_by_the_next_refresh(server, retrieve):
    server.files["/votes.csv"], server.faults["/votes.csv"] = table(4) * 2, ["cut, no length"]
    retrieve()
    assert retrieve().changed == ["votes.csv"]


def test_the_papers_config_fetches_the_archive(server, downloads):
    deputy = {"id": "1", "name": "A. Deputy", "faction": {"id": "1", "title": "Reds"}}
    poll = {"id": "1", "title": "A bill", "datetime": "1996-02-01T10:00:00+0300"}
    poll["votes"] = [{"deputy": deputy, "result": "accept"}]
    server.files["/master.zip"] = zipped({"vote-master/poll/1996-02-01/1.json": json.dumps(poll)})
    config = read_config(CONFIGS / "paper.yaml") | {"url": server.url}
    (study,) = resolve_datasets(config, CONFIGS).values()
    assert study.url == server.url
    assert ingestion.retrieve(study, downloads).new == ["master.zip"]


def test_a_file_may_shrink_or_lose_its_last_line_break(server, retrieve, downloads):
    for content in (table(4), table(3), table(5).rstrip()):
        server.files["/votes.csv"] = content
        retrieve()
        assert downloads.path.read_bytes() == content


@pytest.mark.parametrize("name", ["/votes.csv", "/votes.csv.gz"])
def test_a_file_packed_for_the_transfer_is_stored_as_its_name_says(
    server, retrieve, downloads, name
):
    server.files["/votes.csv.gz"], server.faults[name] = gzip.compress(table(4)), ["packed"]
    retrieve(name)
    assert downloads.path.read_bytes() == server.files[name]


def test_a_set_of_files_is_replaced_all_or_nothing(server, retrieve, refused, downloads):
    senate = {"source": "voteview", "chamber": "Senate", "congresses": "110-111"}
    server.files |= congress(110) | congress(111)
    assert len(retrieve("", **senate).new) == 7
    server.files |= congress(110, "61")
    server.faults["/members/S111_members.csv"] = [404]
    refused("S111_members.csv", "", **senate)
    server.files |= congress(111, "1x")
    refused("cannot be used", "", **senate)
    assert (downloads.folder.parent / "rejected" / "S111_votes.csv").read_bytes().endswith(b"x\n")

    server.files |= congress(111)
    assert retrieve("", **senate) == ([], ["S110_votes.csv"], [])
    assert sorted(server.statuses[-7:]) == [200] + [304] * 6
    assert len(retrieve("", **senate | {"congresses": 111}).removed) == 3
    assert not list(downloads.folder.parent.glob("*/S110*"))


def test_a_kill_between_the_two_renames_loses_nothing(server, retrieve, downloads):
    retrieve()
    downloads.folder.rename(downloads.folder.with_name(".outgoing"))
    assert retrieve() == NOTHING
    assert server.statuses == [200, 304]


def test_a_stored_download_opens_under_its_own_name_and_shows_no_token(server, retrieve, downloads):
    retrieve()
    manifest = downloads.folder / ".manifest.json"
    entry = json.loads(manifest.read_bytes())["votes.csv"]
    entry["address"] = "https://host/s/kJdXaLqmZpTwbNe/download"
    manifest.write_text(json.dumps({"download": entry}))
    (downloads.folder / "votes.csv").rename(downloads.folder / "download")
    assert downloads.holds({"votes.csv": f"{server.url}/votes.csv"})
    assert downloads.path.read_bytes() == table(4)
    assert downloads.entries["download"].address == "https://host/s/***/download"


def test_a_copied_folder_is_intact_and_a_damaged_file_is_fetched_again(server, retrieve, downloads):
    retrieve()
    addresses = {"votes.csv": f"{server.url}/votes.csv"}
    downloads.path.touch()
    assert downloads.holds(addresses)
    assert not downloads.holds({"votes.csv": f"{server.url}/votes.csv?year=2021"})
    downloads.path.write_bytes(table(2))
    assert not downloads.holds(addresses)
    retrieve()
    assert downloads.path.read_bytes() == table(4)


def test_files_of_the_users_are_never_replaced(retrieve, refused, downloads):
    retrieve()
    shutil.copy(downloads.path, downloads.folder / "mine.csv")
    refused("mine.csv, which was not downloaded")


def test_tables_from_the_check_are_reused_only_under_the_same_settings(
    server, retrieve, downloads, tmp_path, monkeypatch
):
    retrieve()
    dataset = Dataset(url=f"{server.url}/votes.csv")
    shorter = dataset.model_copy(update={"drop": {"rollcall": ["0"]}})
    ingestion.ingest(shorter, downloads)(tmp_path / "a")
    monkeypatch.delattr(ingestion, "_read")
    ingestion.ingest(dataset, downloads)(tmp_path / "b")
    assert [len(pd.read_parquet(tmp_path / name / "votes.parquet")) for name in "ab"] == [15, 20]
