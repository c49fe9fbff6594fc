import re
import resource
import shutil
import subprocess
import sys

import pandas as pd
import pytest
import yaml
from click.testing import CliRunner

from hemicycle import HemicycleError, analyse, load_results, load_source
from hemicycle.bundle import ROOT, SNAKEFILE
from hemicycle.cli import main
from hemicycle.report import FIGURES
from tests.workflow.chamber import SETTINGS, differing_tables, simulated_votes

SENATE = ROOT / "resources" / "senate109.csv.gz"
CONFIG = """
window: {length: 1 month}
nulls: {n_draws: 1}
standardised: {n_draws: 4}
daa: {n_paths: 100}
robustness: {enabled: true, n_dichotomies: [10], n_runs: [10], n_paths: [], n_neighbors: [3],
             dissimilarity: []}
datasets:
  senate: {path: votes.csv, start: 2006-05-01}
"""


def run(*arguments, cwd):
    return subprocess.run(
        [sys.executable, "-m", *arguments], cwd=cwd, text=True, capture_output=True
    )


def succeed(*arguments, cwd):
    done = run(*arguments, cwd=cwd)
    assert done.returncode == 0, done.stderr
    return done


def lay_out(folder, votes):
    votes.to_csv(folder / "votes.csv", index=False)
    (folder / "study.yaml").write_text(CONFIG)
    return folder


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = lay_out(tmp_path_factory.mktemp("study"), pd.read_csv(SENATE))
    return folder, succeed("hemicycle", "run", "study.yaml", "--cores", "2", cwd=folder)


def test_a_run_shows_progress_and_ends_with_a_summary(study):
    folder, done = study
    assert "run daa" in done.stderr
    assert done.stdout.startswith("senate: 5 of 7 windows usable")
    assert done.stdout.splitlines()[-1] == f"Report: {folder / 'results' / 'report.html'}"


def test_the_promised_tables_have_the_promised_columns(study):
    folder = study[0] / "results" / "senate"
    complexity = pd.read_csv(folder / "complexity.csv")
    promised = {
        "window_id chamber term window_start window_end method n_members n_rollcalls "
        "complexity complexity_smooth reason instability": complexity,
        "window_id window_start member name party bloc confidence": pd.read_csv(
            folder / "blocs.csv"
        ),
        "rollcall member party vote": pd.read_parquet(folder / "votes.parquet"),
    }
    for columns, table in promised.items():
        assert set(columns.split()) <= set(table)
    assert complexity["complexity"].isna().equals(complexity["n_rollcalls"] < 10)
    assert complexity.loc[complexity["complexity"].isna(), "reason"].notna().all()


def test_complexity_follows_from_the_stored_families(study):
    results = load_results(study[0] / "results")
    counts = results.families.groupby(["window_id", "method"])["count"]
    values = results.complexity.set_index(["window_id", "method"])["complexity"].dropna()
    assert (counts.size() / counts.sum()).to_dict() == values.to_dict()
    agreement = results.robustness_agreement.set_index("variant")
    assert agreement.loc["k=10, r=10", "pearson"] == pytest.approx(1)


def test_analyse_gives_the_same_tables(study):
    settings = yaml.safe_load(CONFIG)
    settings |= settings.pop("datasets")["senate"]
    found = analyse(study[0] / settings.pop("path"), **settings)
    assert differing_tables(found, load_results(study[0] / "results")) == []


def test_every_table_is_in_the_manual(study):
    manual = "".join(page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    results = load_results(study[0] / "results")
    names = {*results, *(column for table in results.values() for column in table)}
    assert sorted(name for name in names if f"`{name}`" not in manual) == []


def test_plain_snakemake_on_one_core_with_shuffled_rows_gives_the_same_bytes(study, tmp_path):
    lay_out(tmp_path, pd.read_csv(SENATE).sample(frac=1, random_state=0))
    config = ("--configfile", tmp_path / "study.yaml", "--config", f"out={tmp_path / 'results'}")
    succeed("snakemake", "--cores", "1", *config, cwd=ROOT)
    ours, theirs = study[0] / "results" / "senate", tmp_path / "results" / "senate"
    files = [
        path.relative_to(ours) for path in (*ours.glob("[!.]*.*"), *ours.glob("figures/[!.]*"))
    ]
    differing = [
        str(file) for file in files if (ours / file).read_bytes() != (theirs / file).read_bytes()
    ]
    assert len(files) > 40
    assert differing == ["inputs.parquet"]  # It holds the checksum of the shuffled file.


def test_the_command_that_the_report_prints_writes_the_same_report(study):
    """It is given the finished stages, so any setting that it lost would redo them differently."""
    out = study[0] / "results"
    page = (out / "report.html").read_text("utf-8")
    assert str(study[0]) not in page
    without_page = shutil.ignore_patterns(".snakemake", "report.html", "resolved-config.yaml")
    shutil.copytree(out, study[0] / "copy", ignore=without_page)
    (study[0] / "copy").rename(out / "results")
    succeed("hemicycle", *re.search(r"<code>hemicycle (run .*?)</code>", page)[1].split(), cwd=out)
    again = (out / "results" / "report.html").read_text("utf-8")
    shutil.rmtree(out / "results")
    assert again == page


def test_a_second_run_has_nothing_to_do(study):
    assert "up to date" in succeed("hemicycle", "run", "study.yaml", cwd=study[0]).stdout


def test_snakemakes_own_report_has_the_figures(study):
    succeed("hemicycle", "run", "study.yaml", "--", "--report", "all.html", cwd=study[0])
    assert FIGURES["blocs"][:30] in (study[0] / "results" / "all.html").read_text("utf-8")


def test_the_workflow_can_be_a_module_of_another(tmp_path):
    simulated_votes().to_csv(tmp_path / "raw.csv", index=False)
    config = SETTINGS | {"out": "analysis", "datasets": {"made": {"path": "made.csv"}}}
    (tmp_path / "own.yaml").write_text("threshold: 3")
    (tmp_path / "Snakefile").write_text(
        f"""
configfile: "own.yaml"

module hemicycle:
    snakefile: "{ROOT / "workflow" / "Snakefile"}"
    config: {config}

use rule * from hemicycle as hemicycle_*

rule make_votes:
    output: "made.csv"
    shell: "cp raw.csv {{output}}"
"""
    )
    target = "analysis/made/windows.csv"
    succeed("snakemake", target, "--cores", "2", "--force-use-threads", cwd=tmp_path)
    assert pd.read_csv(tmp_path / target)["n_rollcalls"].sum() == 4 * 14


def test_braces_in_a_path_are_no_wildcards(tmp_path):
    folder = tmp_path / "{drafts} [old]"
    folder.mkdir()
    simulated_votes().to_csv(folder / "votes {v2}.csv", index=False)
    succeed("hemicycle", "run", "votes {v2}.csv", "--", "--until", "ingest_records", cwd=folder)
    (votes,) = (folder / "results").rglob("votes.parquet")
    assert len(pd.read_parquet(votes)) == len(simulated_votes())


@pytest.mark.parametrize("config", ["seed: 1", "path: votes.csv", "dataset: {a: {path: a.csv}}"])
def test_plain_snakemake_does_not_take_the_example_for_a_config_without_datasets(tmp_path, config):
    (tmp_path / "study.yaml").write_text(config)
    done = run("snakemake", "-s", SNAKEFILE, "--configfile", "study.yaml", cwd=tmp_path)
    assert (done.returncode, "needs `datasets`" in done.stderr) == (1, True)
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize("file", ["report.html", "council/blocs.csv", "council/figures/seats.png"])
def test_a_file_of_the_users_is_named_and_left_alone(tmp_path, monkeypatch, file):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "council.csv").touch()
    (mine := tmp_path / "out" / file).parent.mkdir(parents=True)
    mine.write_text("mine")
    result = CliRunner().invoke(main, ["run", "council.csv", "--out", "out"])
    assert (result.exit_code, str(mine) in result.output, mine.read_text()) == (1, True, "mine")


def test_a_disk_that_fills_gives_a_message_and_no_traceback(tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))

    command = [sys.executable, "-m", "hemicycle", "run"]
    done = subprocess.run(
        command, cwd=tmp_path, text=True, capture_output=True, preexec_fn=limit_files
    )
    assert (done.returncode, "Make room" in done.stderr) == (1, True)
    assert "Traceback" not in done.stderr


def test_results_within_a_folder_of_input_are_not_taken_for_input(study):
    assert len(load_source(study[0]).rollcalls) == 645


def test_bad_input_gets_a_message_and_no_traceback(tmp_path):
    (tmp_path / "votes.csv").write_text("date,rollcall,member,vote\n2020-01-01,1,a,perhaps\n")
    done = run("hemicycle", "run", "votes.csv", cwd=tmp_path)
    assert done.returncode == 1
    assert "perhaps" in done.stderr
    assert "Traceback" not in done.stderr + done.stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--set", "daa.n_run=3"], "Did you mean daa.n_runs?"),
        (["--set", "seed"], "KEY=VALUE"),
        (["--set", "path=nowhere.csv"], "nowhere.csv does not exist"),
        (["--source", "table"], "needs a `path`"),
        (["votes/votes.csv", "--out", "."], "holds input"),
        (["votes", "--out", "votes"], "holds input"),
    ],
)
def test_mistakes_are_caught_before_anything_is_written(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "votes").mkdir()
    (tmp_path / "votes" / "votes.csv").touch()
    result = CliRunner().invoke(main, ["run", *arguments])
    assert result.exit_code == 1
    assert message in result.output
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["votes", "votes.csv"]


def test_loading_says_what_there_is(study, tmp_path):
    with pytest.raises(HemicycleError, match="holds no finished results"):
        load_results(tmp_path)
    with pytest.raises(HemicycleError, match="senate"):
        load_results(study[0] / "results", "house")
