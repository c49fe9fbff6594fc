"""One run of the workflow serves every test: a dataset of three very different chambers."""

import shutil
import subprocess
import sys
from datetime import date
from types import SimpleNamespace

import pandas as pd
import pytest
import yaml

from hemicycle import load_results, simulation
from hemicycle.report.content.chambers import split_chambers

MARKUP = '</script><img src="x" onerror="window.ran=1">'
PARTIES = [r"$x$ & $\y$", "=1+1", "<b>Яблоко</b>"]


def lower_house():
    """Three parties, two terms and one switcher, with names that a program might take for code."""
    plan = simulation.Scenario(parties=(20, 14, 10), months=10, rollcalls=30, switchers=1, seed=3)
    votes, truth = simulation.simulate(plan)
    votes = votes.astype(str)
    first, second, *_ = votes["member"].unique()
    names = {first: MARKUP, second: "José Ñandú"}
    votes["name"] = votes["member"].replace(names)
    votes["party"] = votes["party"].replace(
        dict(zip(sorted(set(votes["party"])), PARTIES, strict=True))
    )
    votes["term"] = votes["date"].lt("2020-06").map({True: "first", False: "second"})
    return votes.assign(chamber="Lower", title=MARKUP), truth


def small_chamber(name, **plan):
    """A single month, without parties or titles."""
    chamber = simulation.Scenario(months=1, rollcalls=20, start=date(2020, 3, 1), absence=0, **plan)
    votes = simulation.simulate(chamber).votes.astype(str)[["date", "rollcall", "member", "vote"]]
    ids = {column: name + votes[column] for column in ("rollcall", "member")}
    return votes.assign(**ids, chamber=name, term="first")


@pytest.fixture(scope="session")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    lower, truth = lower_house()
    plain = small_chamber("Plain", parties=(9, 8), discipline=0.97)
    alike = small_chamber("Alike", parties=(5,), discipline=1)
    pd.concat([lower, plain, alike]).to_csv(folder / "votes.csv", index=False)
    dataset = {
        "path": "votes.csv",
        "title": "Дума $x$ </title>",
        "credit": MARKUP,
        "events": [{"date": date(2020, 4, 10), "label": "<i>Coup</i> $y$"}],
        "daa": {"n_dichotomies": 4, "n_runs": 5, "n_paths": 200},
        "nulls": {"n_draws": 4},
    }
    config = yaml.safe_dump({"datasets": {"mixed": dataset}})
    (folder / "config.yaml").write_text(config, encoding="utf-8")
    command = [sys.executable, "-m", "hemicycle", "run", "config.yaml", "--cores", "1"]
    subprocess.run(command, cwd=folder, check=True)
    out = folder / "results"
    return SimpleNamespace(out=out, command=command, truth=truth, markup=MARKUP, parties=PARTIES)


@pytest.fixture
def results(run):
    """Read afresh, so that a test may change the tables in memory."""
    return load_results(run.out)


@pytest.fixture
def chambers(results):
    return {chamber.name: chamber for chamber in split_chambers(results)}


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs chromium on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
