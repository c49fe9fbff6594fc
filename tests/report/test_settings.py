"""Settings and chambers that change which tables there are, or leave them empty."""

import re

import pandas as pd
import pytest

import hemicycle
from hemicycle.report.content.chambers import split_chambers
from hemicycle.report.content.findings import headline, list_caveats, list_findings
from hemicycle.report.content.terms import split_terms
from hemicycle.report.figures import writing
from hemicycle.report.page import render_page
from hemicycle.report.page.ballots import TermBallots
from hemicycle.simulation import Scenario, simulate

LIGHT = {
    "daa": {"n_dichotomies": 3, "n_runs": 2, "n_paths": 30},
    "standardised": {"n_draws": 4},
    "nulls": {"n_draws": 1},
    "blocs": {"n_resamples": 2},
}


def simulated(**plan):
    votes = simulate(Scenario(**{"parties": (9, 8), "months": 2, "rollcalls": 40} | plan)).votes
    return votes.astype(str)


def reported(votes, **settings):
    """The chambers, once the page has been written without a garbled value."""
    results = hemicycle.analyse(votes, cores=1, **LIGHT | settings)
    text = re.sub(r"(?s)<(script|style|pre).*?</\1>", "", render_page([results]))
    assert not {"nan", "NaT", "NA"} & set(re.findall(r"\w+", text))
    return split_chambers([results])


def test_topics_are_tabs_and_an_attribute_stands_for_party():
    votes = simulated()
    votes["topic"] = (votes["rollcall"].rank(method="dense") % 2).map({0: "Trade", 1: "Farms"})
    votes["country"] = (votes["member"].rank(method="dense") % 2).map({0: "Peru", 1: "Chad"})
    attributes = {"country": "country", "topic": "topic"}
    whole, *topics = reported(votes, attributes=attributes, split_by="topic", group_by="country")
    assert [set(topic.rollcalls["topic"]) for topic in topics] == [{"Farms"}, {"Trade"}]
    assert set(TermBallots(*split_terms(topics[0])).party_spells["party"]) == {"Peru", "Chad"}
    assert "grouped by country" in list_caveats(whole)[-1]


def test_pooled_sessions_are_one_term_and_optional_studies_may_be_off():
    votes = simulated(months=3).drop(columns="party")
    off = {"nulls": {"enabled": False}, "levels": {"enabled": False}}
    settings = {"pool_terms": True, "window": {"length": "term"}, **off}
    (chamber,) = reported(votes.assign(term=votes["date"].str[:7]), **settings)
    (term,) = split_terms(chamber)
    assert len(term.windows) == 3


def test_sliding_windows_are_not_called_months():
    window = {"length": "1 month", "step": "2 weeks"}
    few = {"enabled": True, "n_dichotomies": [3], "n_runs": [3], "n_paths": [], "n_neighbors": []}
    (chamber,) = reported(simulated(), window=window, robustness=few)
    assert chamber.unit == "window"


@pytest.fixture(scope="module")
def bare():
    """One chamber votes at random, and another only thrice."""
    noise = simulated(discipline=0.5).assign(chamber="Noise")
    seldom = simulated(months=1, rollcalls=3).assign(chamber="Seldom")
    seldom[["rollcall", "member"]] += "s"
    return reported(pd.concat([noise, seldom]))


def test_noise_and_too_few_votes_get_no_blocs(bare):
    noise, seldom = (split_terms(chamber)[0] for chamber in bare)
    assert headline(noise) == "The votes showed no division into blocs"
    assert headline(seldom) == "Too few votes to seat the members in blocs"
    assert [finding.section for finding in list_findings(seldom)] == ["complexity"]


def test_their_figures_are_still_drawn(bare, tmp_path, monkeypatch):
    monkeypatch.setattr(writing, "FORMATS", ["svg"])
    writing.write_figures(bare[0].results, tmp_path)
    assert "No axis explains the votes" in (tmp_path / "positions.svg").read_text("utf-8")
