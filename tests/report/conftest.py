"""One analysis serves every test: a dataset of three very different chambers."""

from datetime import date
from types import SimpleNamespace

import pandas as pd
import pytest

import hemicycle
from hemicycle.report.content.chambers import split_chambers
from hemicycle.report.content.terms import split_terms
from hemicycle.report.page import render_page
from hemicycle.results import Results
from hemicycle.simulation import Scenario, simulate

MARKUP = '</script><img src="x" onerror="window.ran=1">'
PARTIES = [r"$x$ & $\y$", "=1+1", "<b>Яблоко</b>"]
NAMES = [MARKUP, "Beata Szydło", "Seán O’Neill", "Obama (IL)", "South Sudan", "Sudan"]
NAMES += ["Gerd Müller", "Жириновский"]
LIGHT = {"daa": {"n_dichotomies": 4, "n_runs": 4, "n_paths": 100}, "cores": 1}


class Edited(Results):
    """Results in which a test may replace tables."""

    def __init__(self, results):
        super().__init__(results, results.about)

    def __setitem__(self, name, table):
        self._tables[name] = table


def lower_house():
    """Three parties, two terms and a switcher, with names that a program might take for code."""
    first = simulate(Scenario(parties=(20, 14, 10), months=3, rollcalls=30, seed=2)).votes
    plan = {"months": 8, "rollcalls": 40, "switchers": 1, "wing": 3, "start": date(2022, 1, 1)}
    second, truth = simulate(Scenario(parties=(20, 14, 10), **plan, seed=3))
    votes = pd.concat([first.assign(term="first"), second.assign(term="second")]).astype(str)
    votes["rollcall"] = votes["term"] + votes["rollcall"]
    votes["name"] = votes["member"].replace(
        dict(zip(votes["member"].unique(), NAMES, strict=False))
    )
    parties = dict(zip(sorted(set(votes["party"])), PARTIES, strict=True))
    title = ("Motion " + votes["rollcall"]).mask(
        votes["rollcall"] == votes["rollcall"].max(), MARKUP
    )
    return votes.assign(party=votes["party"].map(parties), chamber="Lower", title=title), truth


def small_chamber(name, **plan):
    """A single month, without parties or titles."""
    scenario = Scenario(months=1, rollcalls=30, start=date(2020, 3, 1), absence=0, **plan)
    votes = simulate(scenario).votes.astype(str)[["date", "rollcall", "member", "vote"]]
    ids = {column: name + votes[column] for column in ("rollcall", "member")}
    return votes.assign(**ids, chamber=name, term="first")


@pytest.fixture(scope="session")
def planted():
    lower, truth = lower_house()
    plain = small_chamber("Plain", parties=(9, 8), discipline=0.97)
    alike = small_chamber("Alike", parties=(5,), discipline=1)
    results = hemicycle.analyse(
        pd.concat([lower, plain, alike]),
        title="Дума $x$ </title>",
        credit=MARKUP,
        events=[{"date": date(2022, 4, 10), "label": "<i>Coup</i> $y$"}],
        party_colours={"=1+1": "#fdf38e"},
        window={"length": "1 month"},
        **LIGHT,
    )
    names = results.members.set_index("member")["name"]
    (switcher,) = truth.query("role == 'switcher'")["member"]
    return SimpleNamespace(
        results=results, truth=truth, names=names, switcher=switcher, markup=MARKUP, parties=PARTIES
    )


@pytest.fixture(scope="session")
def undated():
    votes = simulate(Scenario(parties=(14, 11), months=3, rollcalls=80, switchers=1)).votes
    return hemicycle.analyse(votes.drop(columns="date"), window={"length": "80 rollcalls"}, **LIGHT)


@pytest.fixture
def results(planted):
    return Edited(planted.results)


@pytest.fixture
def chamber_of(results):
    """By name, and as the results are at the time of the call."""
    return lambda name="Lower": next(c for c in split_chambers([results]) if c.name == name)


@pytest.fixture
def term_of(chamber_of):
    """A chamber's last term."""
    return lambda name="Lower": split_terms(chamber_of(name))[-1]


@pytest.fixture(scope="session")
def report(planted, undated, tmp_path_factory):
    file = tmp_path_factory.mktemp("report") / "report.html"
    results = Edited(planted.results)
    rollcalls = results["rollcalls"]
    urls = {"Motion " + rollcalls["rollcall"].iloc[0]: "javascript:window.ran=1"}
    urls[MARKUP] = "https://example.org/vote?id=1"
    results["rollcalls"] = rollcalls.assign(url=rollcalls["title"].map(urls))
    note = {"check": ["Totals that differ"], "count": 3, "detail": "Why.", "important": True}
    results["quality"] = pd.concat([results["quality"], pd.DataFrame(note)])
    file.write_text(render_page([results, undated]), encoding="utf-8")
    return file
