"""Which files are asked for, and which of them may not exist yet."""

from datetime import date

import pytest

from hemicycle.errors import HemicycleError
from hemicycle.sources.publishers.catalog import addresses
from hemicycle.sources.publishers.common import periods
from hemicycle.sources.spec import SourceSpec


@pytest.fixture
def asked(monkeypatch):
    """For each period fetched in a given year, whether it may be missing."""

    def asked(year, **settings):
        clock = type("Clock", (date,), {"today": staticmethod(lambda: date(year, 1, 2))})
        monkeypatch.setattr(periods, "date", clock)
        files = addresses(SourceSpec(**settings)).values()
        return {file.period: file.may_be_missing for file in files if file.period}

    return asked


def test_an_open_range_follows_the_calendar(asked):
    assert asked(2026, source="voteview", congresses="118-") == {118: False, 119: True}
    assert asked(2027, source="voteview", congresses="119-") == {119: False, 120: True}
    assert asked(2027, source="camara", years=[2019, "2026-"]) == {
        2019: False,
        2026: False,
        2027: True,
    }


def test_an_open_range_stays_open_in_stored_settings():
    stored = SourceSpec(source="voteview", congresses=["1-2", "119 –"]).model_dump(mode="json")
    assert SourceSpec(**stored).congresses == [1, 2, "119-"]


def test_any_year_after_the_last_election_may_hold_the_next(asked):
    assert asked(2026, source="publicwhip", years="2018-") == {
        2019: False,
        2024: False,
        2025: True,
        2026: True,
    }
    assert 2019 not in asked(2026, source="publicwhip")
    with pytest.raises(HemicycleError, match="no year of an election: 1997, 2001"):
        asked(2026, source="publicwhip", years=2016)


@pytest.mark.parametrize("written", ["-119", "last", 0, 1.5, True])
def test_what_is_no_period_is_refused(written):
    with pytest.raises(ValueError, match="not a number, or a range"):
        SourceSpec(source="voteview", congresses=written)


@pytest.mark.parametrize(
    ("settings", "url"),
    [
        (
            {"source": "voteview", "chamber": "Senate", "congresses": 99},
            "https://voteview.com/static/data/out/votes/S099_votes.csv",
        ),
        ({"source": "voteview"}, "https://voteview.com/static/data/out/votes/HSall_votes.csv"),
        (
            {"source": "camara", "years": 2023, "url": "http://mirror/base/?key=1"},
            "http://mirror/base/votacoes/csv/votacoes-2023.csv?key=1",
        ),
    ],
)
def test_addresses_follow_the_settings(settings, url):
    assert addresses(SourceSpec(**settings))[url.split("?")[0].split("/")[-1]].url == url


def test_files_on_disk_are_not_fetched():
    assert addresses(SourceSpec(source="duma", path="here")) == {}
