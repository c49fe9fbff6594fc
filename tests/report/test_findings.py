"""The first screen's sentences, against what was planted."""

from datetime import date

import pandas as pd
import pytest

from hemicycle.report.content import wording
from hemicycle.report.content.findings import headline, list_findings


def told(chamber):
    return {
        finding.section: f"{finding.lead} {finding.evidence}" for finding in list_findings(chamber)
    }


def test_three_parties_and_a_switcher_are_told_as_such(chambers, run):
    chamber = chambers["Lower"]
    (switcher,) = run.truth.query("role == 'switcher'")["member"]
    assert headline(chamber) == "Members voted in three blocs"
    sentences = told(chamber)
    assert "three blocs in all 10 months" in sentences["blocs"]
    assert sentences["parties"].startswith("Blocs followed party lines.")
    assert sentences["members"].startswith("One member changed bloc")
    assert switcher in sentences["members"]


def test_one_window_without_parties_claims_nothing_of_parties_or_moves(chambers):
    assert headline(chambers["Plain"]) == "Members voted in two blocs"
    assert set(told(chambers["Plain"])) == {"blocs", "complexity"}


def test_everyone_voting_alike_is_said_plainly(chambers):
    assert headline(chambers["Alike"]) == "Every member voted alike"


def test_unstable_blocs_get_no_confident_headline(chambers):
    chambers["Lower"].windows["instability"] = 0.8
    assert headline(chambers["Lower"]).startswith("The votes show no firm blocs")


@pytest.mark.parametrize(
    ("n_below", "lead"),
    [
        (10, "The divisions were clearer than chance"),
        (3, "Complexity alone does not tell"),  # With four draws, chance gives two in ten.
        (0, "Complexity alone does not tell"),
    ],
)
def test_structure_is_claimed_only_beyond_what_chance_gives(chambers, n_below, lead):
    chamber = chambers["Lower"]
    chamber.windows["null_chamber_low"] = [1.0] * n_below + [0.0] * (10 - n_below)
    assert told(chamber)["complexity"].startswith(lead)


def test_parties_that_share_a_bloc_are_named(chambers, run):
    chamber = chambers["Lower"]
    seats = chamber["bloc_parties"]
    seats.loc[seats["party"] == "=1+1", "n_members"] = 14
    home = seats[seats["party"] == run.parties[2]].set_index("window_id")["bloc"]
    seats.loc[seats["party"] == "=1+1", "bloc"] = seats["window_id"].map(home)
    assert "<b>Яблоко</b> and =1+1 shared a bloc in all 10 months" in told(chamber)["parties"]


@pytest.mark.parametrize(
    ("months", "lead"),
    [
        ("07|08|09|10", "From July 2020 the largest bloc was “=1+1”, no longer “$x$"),
        ("03|10", "The largest bloc was usually “$x$"),
    ],
)
def test_a_new_largest_bloc_is_news_only_if_it_lasts(chambers, months, lead):
    summary = chambers["Lower"]["bloc_summary"]
    grown = summary["window_id"].str.contains(f"-(?:{months})") & (summary["bloc_name"] == "=1+1")
    summary.loc[grown, "n_members"] = 30
    assert told(chambers["Lower"])["blocs"].startswith(lead)


def test_the_change_that_moved_most_members_is_the_one_told(chambers):
    chamber = chambers["Lower"]
    chamber.changes = pd.DataFrame(
        {
            "label": ["March 2020", "May 2020", "July 2020"],
            "kind": ["complexity", "blocs", "blocs"],
            "strength": [0.5, 0.1, 0.3],
            "description": ["Complexity rose.", "Few went.", "Many went."],
        }
    )
    assert "July 2020" in told(chamber)["changes"]
    assert told(chamber)["changes"].endswith("Many went.")


@pytest.mark.parametrize(
    ("start", "end", "label"),
    [
        ("2004-02-01", "2004-02-29", "February 2004"),
        ("2004-02-01", "2004-02-28", "1–28 Feb 2004"),
        ("2005-01-01", "2005-03-31", "Jan–Mar 2005"),
        ("2005-01-01", "2005-12-31", "2005"),
        ("2005-12-06", "2006-01-09", "6 Dec 2005–9 Jan 2006"),
        ("2005-01-06", "2005-01-06", "6 January 2005"),
    ],
)
def test_periods_are_named_as_shortly_as_is_exact(start, end, label):
    assert wording.period(date.fromisoformat(start), date.fromisoformat(end)) == label


def test_nearly_all_is_not_rounded_to_all():
    assert [wording.percent(share) for share in (0.994, 0.998, 1)] == ["99%", "over 99%", "100%"]
