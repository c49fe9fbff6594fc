"""Retrieval from a real server on loopback, with the real readers as the check."""

import errno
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
from hemicycle.retrieval import collecting, fetching
from hemicycle.retrieval.addresses import addresses_of, identity, public
from hemicycle.retrieval.folder import Downloads
from hemicycle.retrieval.loss import refuse_loss
from hemicycle.sources.publishers.catalog import Address
from hemicycle.sources.read import read_records
from tests.publisher import LONG_AGO, publishing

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


def update(dataset, downloads, addresses=None):
    addresses = addresses or addresses_of(dataset)

    def rollcalls(copy):
        return read_records(dataset.model_copy(update={"path": copy.path})).rollcalls

    def check(incoming):
        new = rollcalls(incoming)
        if downloads.is_earlier_copy(addresses):
            refuse_loss(rollcalls(downloads), new)

    return downloads.update(addresses, check)


@pytest.fixture
def pauses(monkeypatch):
    monkeypatch.setattr(fetching.fetch.retry, "sleep", (pauses := []).append)
    return pauses


@pytest.fixture
def server(pauses):
    with publishing() as server:
        server.files["/votes.csv"] = table(4)
        yield server


@pytest.fixture
def downloads(tmp_path):
    return Downloads.of(tmp_path)


@pytest.fixture
def retrieve(server, downloads):
    def retrieve(path="/votes.csv", **settings):
        return update(Dataset(url=server.url + path, **settings), downloads)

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
        monkeypatch.setattr(collecting, "datetime", SimpleNamespace(now=lambda zone: now))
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
        (b"", "empty file"),
        (table(0), "cannot be used"),
        (table(1), "lacks 3 of the 4 roll calls and 15 of the 20 votes.*--accept-loss"),
        (b"".join(table(4).splitlines(True)[:-3]), "has 2 votes, where the last good copy has 5"),
    ],
)
def test_what_is_not_the_file_is_refused_despite_status_200(
    server, retrieve, refused, content, message
):
    retrieve()
    server.files["/votes.csv"] = content
    refused(message)


def test_a_cut_within_a_row_is_refused_when_there_is_no_length(server, refused):
    server.files["/votes.csv"], server.faults["/votes.csv"] = table(4)[:-3], ["no length"] * 3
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
    assert retrieve(name).new == ["votes" + name[2:]]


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
    assert update(study, downloads).new == ["master.zip"]


def test_a_file_may_withdraw_a_rollcall_or_lose_its_last_line_break(server, retrieve, downloads):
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


@pytest.mark.parametrize("killed_midway", [False, True])
def test_a_download_stored_under_its_token_opens_without_it(
    server, retrieve, downloads, killed_midway
):
    url = f"{server.url}/export/sesame.csv"
    server.files["/export/sesame.csv"] = table(4)
    retrieve("/export/sesame.csv")
    (entry,) = json.loads(downloads.manifest.read_bytes()).values()
    downloads.manifest.write_text(json.dumps({"sesame.csv": entry | {"address": url}}))
    if not killed_midway:
        (downloads.folder / "votes.csv").rename(downloads.folder / "sesame.csv")
    downloads.tidy()
    assert downloads.holds(addresses_of(Dataset(url=url)))
    assert downloads.path.read_bytes() == table(4)
    assert "sesame" not in f"{list(downloads.folder.iterdir())}{downloads.manifest.read_text()}"
    assert retrieve("/export/sesame.csv") == NOTHING
    assert server.statuses == [200, 304]


def test_no_message_or_stored_file_shows_a_token(server, retrieve, downloads):
    path = "/sesame/sesame.csv"
    for content in (None, b"<html>", table(4).replace(b"yes", b"perhaps")):
        server.files = {path: content} if content else {}
        with pytest.raises(HemicycleError) as refusal:
            retrieve(path)
        assert "sesame" not in str(refusal.value)
    stored = [file for file in downloads.folder.parent.rglob("*") if file.is_file()]
    assert sorted(file.name for file in stored) == [".manifest.json", "votes.csv"]
    assert not any(b"sesame" in file.read_bytes() for file in stored)


def test_a_config_that_hides_the_address_runs_on_what_is_stored(server, retrieve, downloads):
    retrieve()
    copy = Dataset(url=public(f"{server.url}/votes.csv"))
    assert downloads.holds(addresses_of(copy))
    assert not downloads.holds(addresses_of(Dataset(url="https://other.invalid/***")))
    with pytest.raises(HemicycleError, match="hides the address"):
        update(copy, downloads)
    assert server.statuses == [200]


def test_the_manifests_time_moves_only_with_the_content(server, retrieve, downloads):
    retrieve()
    time = downloads.manifest.stat().st_mtime_ns
    for server.validator in ("ETag", "Last-Modified"):
        assert retrieve() == NOTHING
        assert downloads.manifest.stat().st_mtime_ns == time
    assert list(downloads.entries["votes.csv"].conditions) == ["If-Modified-Since"]
    server.files["/votes.csv"], server.validator = table(5), "ETag"
    retrieve()
    assert downloads.manifest.stat().st_mtime_ns > time


def test_another_address_may_hold_more(server, retrieve, downloads):
    retrieve()
    server.files["/more.csv"] = table(5)
    retrieve("/more.csv")
    assert downloads.entries["votes.csv"].identity == identity(f"{server.url}/more.csv")


def test_a_full_disk_gets_a_message(server, retrieve, refused, monkeypatch):
    def save(response, target, packed):
        target.write_bytes(b"date")
        raise OSError(errno.ENOSPC, "No space left on device")

    retrieve()
    server.files["/votes.csv"] = table(5)
    monkeypatch.setattr(fetching, "_save", save)
    refused("No space left on device. Make room")


@pytest.mark.parametrize(("asked", "pause"), [("45", 45), ("soon", 1), (LONG_AGO, 1)])
def test_retry_after_is_waited_for(server, retrieve, pauses, asked, pause):
    server.faults["/votes.csv"] = [(429, {"Retry-After": asked})]
    assert retrieve().new == ["votes.csv"]
    assert pauses == [pause]


def test_a_long_retry_after_is_neither_waited_for_nor_cut_short(server, refused, pauses):
    server.faults["/votes.csv"] = [(503, {"Retry-After": "3600"})]
    refused("a pause of 3,600 s")
    assert (pauses, server.statuses) == ([], [503])


class TestNewestPeriod:
    @pytest.fixture
    def senate(self, server):
        """The 111th Congress stands for one that has just begun."""
        server.files |= congress(110) | congress(111)
        dataset = Dataset(source="voteview", chamber="Senate", congresses="110-111", url=server.url)
        addresses = {
            name: address._replace(may_be_missing=address.period == 111)
            for name, address in addresses_of(dataset).items()
        }
        return dataset, addresses

    @pytest.mark.parametrize("content", [None, b"", b"congress,chamber\r\n"])
    @pytest.mark.parametrize("kind", ["votes", "members"])
    def test_it_is_skipped_whole_until_it_is_there(self, server, downloads, senate, kind, content):
        dataset, addresses = senate
        path = f"/{kind}/S111_{kind}.csv"
        del server.files[path]
        server.files |= {} if content is None else {path: content}
        assert len(update(dataset, downloads, addresses).new) == 4
        assert not list(downloads.folder.glob("*111*"))
        assert downloads.holds(addresses)
        assert downloads.unpublished(addresses) == ["congresses 111"]
        assert update(dataset, downloads, addresses) == NOTHING

        server.files |= congress(111)
        assert len(update(dataset, downloads, addresses).new) == 3
        assert downloads.unpublished(addresses) == []

    def test_it_is_asked_for_once_it_is_added(self, downloads, senate):
        dataset, addresses = senate
        update(
            dataset, downloads, {name: at for name, at in addresses.items() if "111" not in name}
        )
        assert not downloads.holds(addresses)

    def test_it_may_not_vanish_again(self, server, downloads, senate):
        dataset, addresses = senate
        update(dataset, downloads, addresses)
        del server.files["/votes/S111_votes.csv"]
        with pytest.raises(HemicycleError, match="fetch S111_votes"):
            update(dataset, downloads, addresses)
        assert len(downloads.entries) == 7

    def test_it_cannot_be_the_only_one(self, server, downloads, senate):
        dataset, addresses = senate
        del server.files["/votes/S111_votes.csv"]
        newest = {name: at for name, at in addresses.items() if "110" not in name}
        with pytest.raises(HemicycleError, match="no votes yet for `congresses` 111"):
            update(dataset, downloads, newest)

    def test_an_older_one_is_named_with_its_setting(self, server, downloads, senate):
        dataset, addresses = senate
        del server.files["/members/S110_members.csv"]
        with pytest.raises(HemicycleError, match=r"S110_members.*leave 110 out of `congresses`"):
            update(dataset, downloads, addresses)


def test_a_copied_folder_is_intact_and_a_damaged_file_is_fetched_again(server, retrieve, downloads):
    retrieve()
    addresses = {"votes.csv": Address(f"{server.url}/votes.csv")}
    downloads.path.touch()
    assert downloads.holds(addresses)
    assert not downloads.holds({"votes.csv": Address(f"{server.url}/votes.csv?year=2021")})
    downloads.path.write_bytes(table(2))
    assert not downloads.holds(addresses)
    retrieve()
    assert downloads.path.read_bytes() == table(4)


def test_files_of_the_users_are_never_replaced(retrieve, refused, downloads):
    retrieve()
    shutil.copy(downloads.path, downloads.folder / "mine.csv")
    refused("mine.csv, which was not downloaded")
