"""`analyse` and its results. tests/workflow compares them with the workflow's."""

import json
import subprocess
import sys

import pandas as pd
import pytest

from hemicycle import HemicycleError, analyse, load_results, load_source
from hemicycle.analysis.stages import ALWAYS_MADE
from hemicycle.ownership import publishing
from tests.workflow.chamber import SETTINGS, differing_tables, simulated_votes

FEW = ["cohesion", "window_members"]


@pytest.fixture(scope="module")
def votes():
    return simulated_votes()


@pytest.fixture(scope="module")
def results(votes):
    return analyse(votes, cores=1, title="<b>Tiny</b>", **SETTINGS)


def test_cores_change_no_value(votes, results):
    assert set(results) == ALWAYS_MADE
    assert differing_tables(analyse(votes, cores=3, **SETTINGS), results) == []


@pytest.mark.parametrize("form", ["dicts", "records", "path", "wide"])
def test_every_form_of_the_same_ballots_gives_the_same_values(votes, results, form, tmp_path):
    votes.to_csv(tmp_path / "votes.csv", index=False)
    data = {
        "dicts": lambda: votes.to_dict("records"),
        "records": lambda: load_source(votes),
        "path": lambda: tmp_path / "votes.csv",
        "wide": lambda: votes.pivot(index=["date", "rollcall"], columns="member", values="vote"),
    }[form]()
    found = analyse(data, tables=["depths"], **SETTINGS)
    pd.testing.assert_frame_equal(found.depths, results.depths)


def test_it_writes_nothing_and_imports_no_snakemake(votes, tmp_path):
    votes.to_csv(tmp_path / "votes.csv", index=False)
    code = (
        f"import sys, hemicycle; hemicycle.analyse('votes.csv', **{SETTINGS}); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=tmp_path).split()
    assert "pandas" in loaded
    assert not {"snakemake", "sklearn"} & set(loaded)
    assert [file.name for file in tmp_path.iterdir()] == ["votes.csv"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"daa": {"n_run": 3}}, "Did you mean daa.n_runs"),
        ({"tables": ["bloc"]}, "Did you mean blocs"),
        ({"tables": ["robustness"]}, "with these settings"),
        ({"tables": ["dissimilarities"]}, "no table"),
        ({"cores": 0}, "whole number"),
        ({"url": "https://example.org/votes.csv"}, "first argument"),
        ({"window": {"length": "1 day", "min_rollcalls": 99}}, "No window is usable"),
    ],
)
def test_mistakes_are_named(votes, settings, message):
    with pytest.raises(HemicycleError, match=message):
        analyse(votes, **settings)


def test_settings_for_reading_are_not_ignored_on_records(votes):
    with pytest.raises(HemicycleError, match="`end` to `load_source`"):
        analyse(load_source(votes), end="2020-12-31")


def test_saved_results_load_as_they_were(results, tmp_path):
    results.save(tmp_path / "saved")
    loaded = load_results(tmp_path / "saved")
    assert (differing_tables(loaded, results), loaded.about) == ([], results.about)
    assert len(pd.read_csv(tmp_path / "saved" / "blocs.csv")) == len(results.blocs)


def test_saving_again_replaces_our_files_and_keeps_the_users(votes, results, tmp_path):
    (tmp_path / "notes.csv").write_text("mine")
    results.save(tmp_path)
    (tmp_path / "blocs.csv").write_text("edited")
    earlier = load_results(tmp_path)
    analyse(votes, tables=FEW, **SETTINGS).save(tmp_path)
    assert not (tmp_path / "complexity.csv").exists()
    assert [(tmp_path / name).read_text() for name in ("notes.csv", "blocs.csv")] == [
        "mine",
        "edited",
    ]
    with pytest.raises(HemicycleError, match=r"blocs\.csv would be replaced"):
        results.save(tmp_path)
    assert set(FEW) < set(load_results(tmp_path))
    with pytest.raises(HemicycleError, match="A later run"):
        earlier["cohesion"]


def test_the_report_is_written_from_memory_but_not_from_a_part(votes, results, tmp_path):
    assert "&lt;b&gt;Tiny" in results.report(tmp_path / "page.html").read_text("utf-8")
    with pytest.raises(HemicycleError, match="without `tables`"):
        analyse(votes, tables=FEW, **SETTINGS).report(tmp_path / "part.html")


def test_a_notebook_shows_a_summary_in_which_text_stays_text(results):
    shown = results._repr_html_()
    assert "4 of 4 windows usable" in shown
    assert "<b>Tiny" not in shown


def test_a_dataset_left_from_an_earlier_config_is_not_served_as_current(results, tmp_path):
    for name in ("old", "new"):
        results.save(tmp_path / name)
    (tmp_path / "resolved-config.yaml").write_text("datasets: {new: {}}")
    assert load_results(tmp_path).folder.name == "new"
    with pytest.warns(UserWarning, match="old was not part of the last finished run"):
        load_results(tmp_path, "old")


def test_loaded_records_keep_their_sources_defaults(tmp_path):
    members = [{"id": n, "name": f"Deputy {n}", "faction": {"id": 1, "title": "A"}} for n in (1, 2)]
    for number in range(1, 11):
        cast = zip(members, ("accept", "decline"), strict=True)
        votes = [{"deputy": deputy, "result": result} for deputy, result in cast]
        poll = {"id": number, "title": "", "datetime": "2012-02-01T10:00:00+0400", "votes": votes}
        (tmp_path / f"{number}.json").write_text(json.dumps(poll))
    direct = analyse(tmp_path, source="duma", tables=FEW).about
    assert direct["settings"]["absence_is_position"]
    assert analyse(load_source(tmp_path, "duma"), tables=FEW).about == direct


def test_neither_a_users_page_nor_a_runs_folder_is_written_over(results, tmp_path):
    (page := tmp_path / "page.html").write_text("mine")
    with pytest.raises(HemicycleError, match="not a report of Hemicycle"):
        results.report(page)
    with publishing(tmp_path, last="report.html") as drafts:
        results.report(results.report(drafts / "report.html"))
    with pytest.raises(HemicycleError, match="holds other results"):
        results.save(tmp_path)
    assert (page.read_text(), (tmp_path / "report.html").exists()) == ("mine", True)
