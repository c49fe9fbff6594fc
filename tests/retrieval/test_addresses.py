import pytest

from hemicycle.errors import HemicycleError
from hemicycle.retrieval.addresses import addresses_of, identity, public
from hemicycle.retrieval.changes import Changes
from hemicycle.sources.spec import SourceSpec


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://me:secret@host:8443/a/votes.csv", "https://host:8443/***"),
        ("https://secret@host/votes.csv?secret#secret", "https://host/***"),
        ("http://me:se@cret@host/votes.csv;session=secret", "http://host/***"),
        ("https://host/export/9f8e7d6c5b4a39281706f5e4d3c2b1a0.csv", "https://host/***"),
        ("https://host/share/aB3xK9pQ2z/votes.csv", "https://host/***"),
        ("https://host?secret", "https://host/***"),
        ("https://voteview.com/static/data/out/votes.csv?secret", "https://voteview.com/***"),
        ("https://github.com/me/secret/votes.csv", "https://github.com/***"),
        ("https://me:se/cret@host/votes.csv", "***"),
    ],
)
def test_of_a_users_address_only_the_host_is_shown(address, shown):
    assert public(address) == public(shown) == shown


@pytest.mark.parametrize("source", ["duma", "voteview", "howtheyvote", "publicwhip"])
def test_publishers_addresses_are_shown_whole(source):
    addresses = addresses_of(SourceSpec(source=source))
    assert addresses
    for name, address in addresses.items():
        assert public(address.url) == address.url
        assert address.url.endswith(f"/{name}")


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("secret.XLSX/", "votes.xlsx"),
        ("secret.secret.tar.gz?secret.csv", "votes.tar.gz"),
        ("secret%2Ezip;secret", "votes.zip"),
        ("secret.csv.secret", "votes.csv"),
        (".parquet", "votes.parquet"),
        ("", "votes.csv"),
    ],
)
def test_a_saved_file_keeps_only_the_ending_of_its_name(path, name):
    assert list(addresses_of(SourceSpec(url=f"https://host/{path}"))) == [name]


def test_a_mirrors_query_stays_at_the_end():
    spec = SourceSpec(source="duma", url="https://host/mirror/?key=1")
    assert addresses_of(spec)["master.zip"].url == "https://host/mirror/master.zip?key=1"


@pytest.mark.parametrize("url", ["host/secret.csv", "file:///secret", "https://me:secret/@host/v"])
def test_what_is_no_web_address_is_refused_without_being_repeated(url):
    with pytest.raises(HemicycleError, match="must be a web address") as refusal:
        addresses_of(SourceSpec(url=url))
    assert "secret" not in str(refusal.value)


def test_another_query_is_another_address_but_another_password_is_not():
    assert identity("https://me:a@host/v?year=1") != identity("https://me:a@host/v?year=2")
    assert identity("https://me:a@host/v?year=1") == identity("https://me:b@host/v?year=1")


def test_changes_are_named_and_long_lists_are_cut():
    before = {"same": "1", "edited": "1", "gone": "1"}
    after = {"same": "1", "edited": "2"} | dict.fromkeys("abcdefghijklm", "1")
    assert Changes.between(before, after).describe("file") == [
        "13 files new: a, b, c, ..., k, l, m",
        "1 file changed: edited",
        "1 file removed: gone",
    ]
