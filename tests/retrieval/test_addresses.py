import pytest

from hemicycle.errors import HemicycleError
from hemicycle.retrieval.addresses import addresses_of, identity, public
from hemicycle.retrieval.changes import Changes
from hemicycle.sources.publishers.catalog import SOURCES
from hemicycle.sources.spec import SourceSpec


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("https://me:secret@host:8443/a/votes.csv", "https://host:8443/a/votes.csv"),
        ("https://secret@host/votes.csv?secret#secret", "https://host/votes.csv?***"),
        ("https://me:se@cret@host/votes.csv;session=secret", "https://host/votes.csv"),
        ("https://host/s/k3JdX9aLq2mZp7T/download", "https://host/s/***/download"),
        ("https://host/s/k3JdX9aLq2mZp7T", "https://host/s/***"),
        (
            "https://host/index.php/s/kJdXaLqmZpTwbNe/download",
            "https://host/index.php/s/***/download",
        ),
        ("https://host/Token/ab12/votes.csv", "https://host/Token/***/votes.csv"),
        ("https://host/d/votes.csv", "https://host/d/votes.csv"),
        ("https://host/123e4567-e89b-12d3-a456-426614174000/v.csv", "https://host/***/v.csv"),
        ("https://me:se/cret@host/votes.csv", "***"),
    ],
)
def test_secrets_are_not_shown(address, shown):
    assert public(address) == public(shown) == shown


@pytest.mark.parametrize("source", [name for name in SOURCES if SOURCES[name].base])
def test_publishers_addresses_are_shown_whole(source):
    addresses = addresses_of(SourceSpec(source=source, years=[2023] * (source == "camara")))
    assert addresses
    for name, address in addresses.items():
        assert public(address) == address
        assert address.endswith(f"/{name}")


def test_a_token_does_not_become_a_files_name():
    assert list(addresses_of(SourceSpec(url="https://host/s/k3JdX9aLq2mZp7T"))) == ["votes.csv"]


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("votacoesVotos2023.xlsx/", "votacoesVotos2023.xlsx"),
        ("k3JdX9%61Lq2mZp7T", "votes.csv"),
        ("s/kJdXaLqmZpTwbNe/", "votes.csv"),
    ],
)
def test_a_name_is_judged_as_it_will_be_saved(path, name):
    assert list(addresses_of(SourceSpec(url=f"https://host/{path}"))) == [name]


def test_a_mirrors_query_stays_at_the_end():
    spec = SourceSpec(source="duma", url="https://host/mirror/?key=1")
    assert addresses_of(spec) == {"master.zip": "https://host/mirror/master.zip?key=1"}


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
