"""No stale result and no damage, whatever happens to a run or changes between two."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from hemicycle.analysis.stage import Scope
from hemicycle.analysis.stages import STAGES
from hemicycle.pipeline.claims import claim
from hemicycle.storage import draft_for
from tests.workflow.chamber import differing


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found


def is_running(process, script=""):
    with suppress(psutil.NoSuchProcess):
        return any(word.endswith(script) for word in process.cmdline())
    return False


def cached(study, rule):
    return sorted(study.results.glob(f"cache/{rule}/*/*"))


def test_a_killed_run_leaves_no_job_behind_and_resumes(finished, reference):
    for file in cached(finished, "ingest_records"):  # As after a download.
        file.touch()
    shutil.rmtree(cached(finished, "run_daa")[1])
    before = finished.times()
    with subprocess.Popen(finished.command("run"), stderr=subprocess.DEVNULL) as run:
        try:
            children = psutil.Process(run.pid).children
            wait_for(lambda: any(is_running(job, "vectors.py") for job in children(recursive=True)))
            orphans = children(recursive=True)
        finally:
            run.kill()  # It alone, as `kill -9` or the kernel would.
    wait_for(lambda: not any(map(is_running, orphans)))
    assert cached(finished, "build_vectors") == []

    draft = draft_for(finished.results / "cache" / "scores.parquet")
    draft.write_text("half a table")
    assert list(finished.out.glob(".snakemake/.*.config.json"))
    finished.succeed("run")
    assert differing(finished.tables(), reference.tables()) == []
    redone = finished.redone_since(before)
    assert any("/2021-" in file for file in redone)
    assert not any("/2020-" in file for file in redone)
    assert not draft.exists()
    assert not list(finished.out.glob(".snakemake/.*.config.json"))


def test_a_job_on_another_machine_ends_when_a_new_run_begins(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "environ", dict(os.environ))
    code = (
        "import socket, sys; socket.gethostname = lambda: 'node'\n"
        "from hemicycle.pipeline.claims import end_with_the_run\n"
        "end_with_the_run(); print('working', flush=True); sys.stdin.read()"
    )
    claim(tmp_path)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", code], env=os.environ, **pipes) as job:
        assert job.stdout.readline() == "working\n"
        claim(tmp_path)
        assert job.wait(30) == 1


@pytest.mark.parametrize("fails_in", ["reading", "analysing"])
def test_a_failed_run_leaves_the_last_results_whole(finished, tmp_path, fails_in):
    vote = {"reading": "perhaps", "analysing": "yes"}[fails_in]
    (tmp_path / "bad.csv").write_text(f"date,rollcall,member,vote\n2020-01-01,1,a,{vote}\n")
    before = {file: file.read_bytes() for file in finished.results.glob("*.*")}
    done = finished.run("run", "--set", f"path={tmp_path / 'bad.csv'}", target="all")
    assert (done.returncode, "perhaps" in done.stderr) == (1, fails_in == "reading")
    assert {file: file.read_bytes() for file in finished.results.glob("*.*")} == before
    assert "ingest_records" in finished.due()


def test_a_dry_run_shows_just_what_a_setting_redoes_and_changes_nothing(finished):
    def state():
        files = (file for file in finished.out.rglob("*") if ".snakemake" not in file.parts)
        return {file: file.stat().st_mtime_ns for file in files if file.suffix != ".lock"}

    before = state()
    due = finished.due("--set", "smoothing.width=3")
    assert {"smooth_complexity", "publish_tables", "write_report"} <= due
    assert not due & {name for name, stage in STAGES.items() if stage.scope != Scope.DATASET}
    assert state() == before
    assert finished.due() == set()


def test_going_back_to_earlier_settings_brings_their_results_back(finished, reference):
    (finished.results / "robustness.csv").write_text("the user's")
    (finished.results / "figures" / "mine.png").touch()
    finished.succeed("run", "--set", "smoothing.width=2", "--set", "levels.enabled=true")
    assert [file.name for file in finished.results.glob("figures/[!.]*")] == ["mine.png"]
    assert {"complexity.csv", "cores.csv"} <= {*differing(finished.tables(), reference.tables())}
    finished.succeed("run")
    assert differing(finished.tables(), reference.tables()) == ["robustness.csv"]


def test_a_result_that_is_edited_during_a_run_is_kept(finished):
    command = finished.command("run", "--set", "smoothing.width=2")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as run:
        while "rule smooth_complexity" not in run.stderr.readline():
            assert run.poll() is None
        (finished.results / "blocs.csv").write_text("edited")
        before = finished.tables()
        assert "blocs.csv would be replaced" in run.stderr.read()
    assert (run.returncode, differing(finished.tables(), before)) == (1, [])


def test_ctrl_c_stops_a_stage_between_windows(finished):
    slow = "--set", "nulls.enabled=true", "--set", "nulls.n_draws=999", "--cores=1"
    with subprocess.Popen(finished.command("run", *slow), stderr=subprocess.PIPE, text=True) as run:
        while "rule draw_nulls" not in run.stderr.readline():
            assert run.poll() is None
        run.send_signal(signal.SIGINT)
        assert "Traceback" not in run.stderr.read()
    assert run.returncode == 1
    assert not list(finished.results.glob("cache/draw_nulls/*/*/nulls.parquet"))
