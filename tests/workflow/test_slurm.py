"""The workflow on a real one-node Slurm, and what else a cluster asks of it."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pandas as pd
import pytest
import yaml

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stage import Scope
from hemicycle.analysis.stages import STAGES
from hemicycle.bundle import ROOT
from hemicycle.pipeline import profiles
from hemicycle.pipeline.resources import need_for_batch, need_for_tables, need_to_read
from tests.workflow.chamber import Study, differing

PROGRAMS = ("slurmctld", "slurmd", "sbatch", "munged", "ip", "unshare")
# Cancel a group of jobs once it has begun to write, and list all submissions at the end.
SESSION = """
PATH="$PWD/bin:$PATH" "$@" >run.log 2>&1 &
written='results/tiny/cache/compute_dissimilarities/*/2021-*/d*.parquet'
until compgen -G "$written" >/dev/null || ! kill -0 $!; do
    sleep 0.1
done
scancel $(squeue --noheader --states=running --format='%i %k' | awk '/rule_batch/ {print $1}')
wait $! && squeue --states=all --sort=i --format='%T|%m|%l|%k'
"""
# The plugin sleeps ten seconds longer each time it finds a job running, so let it find none.
PATIENT_SQUEUE = """#!/bin/sh
while [ -z "$SLURM_JOB_ID" ] && {squeue} --noheader | grep -q .; do sleep 0.3; done
exec {squeue} "$@"
"""


@pytest.fixture(scope="module")
def slurm():
    path = f"{os.environ['PATH']}:/usr/sbin:/sbin"
    if missing := [name for name in PROGRAMS if not shutil.which(name, path=path)]:
        pytest.skip(f"needs {', '.join(missing)} (Debian: slurm-wlm, munge, iproute2)")
    if os.geteuid() or subprocess.call(["unshare", "--net", "--mount", "--pid", "--fork", "true"]):
        pytest.skip("needs root, and the right to make namespaces")
    if not find_spec("snakemake_executor_plugin_slurm"):
        pytest.skip("needs the slurm extra")
    return ROOT / ".ci" / "slurm"


@pytest.fixture(scope="module")
def cluster(slurm, reference, tmp_path_factory):
    """A run that computes the DAA of 2021 anew, and all that follows from it."""
    study = Study(tmp_path_factory.mktemp("on a cluster"), **reference.dataset)
    shutil.copytree(reference.out, study.out, ignore=shutil.ignore_patterns(".snakemake"))
    local = everything(study)
    for rule in ("compute_dissimilarities", "run_daa"):
        shutil.rmtree(*study.results.glob(f"cache/{rule}/*/2021-*"))
    (study.results / "complexity.csv").unlink()
    (squeue := study.folder / "bin" / "squeue").parent.mkdir()
    squeue.write_text(PATIENT_SQUEUE.format(squeue=shutil.which("squeue")))
    squeue.chmod(0o755)
    options = "--profile slurm --slurm-status-command squeue --seconds-between-status-checks 1"
    options += " --slurm-init-seconds-before-status-checks 1"
    command = study.command("run", snakemake=options.split(), target="all")
    with (study.folder / "jobs.txt").open("w") as jobs:
        session = [slurm, "bash", "-c", SESSION, "session", *command]
        status = subprocess.call(session, cwd=study.folder, stdout=jobs, timeout=900)
    assert status == 0, (study.folder / "run.log").read_text()
    jobs = pd.read_csv(study.folder / "jobs.txt", sep="|")
    return SimpleNamespace(results=everything(study), local=local, jobs=jobs)


def everything(study):
    shown = [f"figures/{file.name}" for file in study.results.glob("figures/[!.]*")]
    shown.append("../report.html")
    return study.tables() | {name: (study.results / name).read_bytes() for name in shown}


def test_the_results_equal_a_local_runs_exactly(cluster):
    assert {"blocs.csv", "figures/blocs.png"} < cluster.local.keys()
    assert differing(cluster.results, cluster.local) == []


def test_a_job_cancelled_midway_is_retried_with_twice_the_memory_and_time(cluster):
    jobs = cluster.jobs[cluster.jobs["COMMENT"].str.startswith("rule_batch")]
    cancelled, retried = jobs.to_dict("records")
    assert (cancelled["STATE"], retried["STATE"]) == ("CANCELLED", "COMPLETED")
    assert int(retried["MIN_MEMORY"].rstrip("M")) == 2 * int(cancelled["MIN_MEMORY"].rstrip("M"))
    assert seconds(retried["TIME_LIMIT"]) == 2 * seconds(cancelled["TIME_LIMIT"])


def seconds(clock):
    return sum(int(part) * 60**place for place, part in enumerate(reversed(clock.split(":"))))


def test_short_jobs_share_a_submission(cluster):
    submitted = cluster.jobs["COMMENT"]
    assert submitted.str.contains("compute_dissimilarities.*run_daa").any()
    assert submitted.str.contains("series_compute_complexity_correlate_yardsticks").any()
    assert len(submitted) == 4  # the batch twice, the series, and the report


def test_the_profile_groups_rules_that_exist_and_every_stage_on_whole_tables():
    profile = yaml.safe_load((ROOT / "workflow/profiles/slurm/profile.yaml").read_bytes())
    assert profile["groups"].keys() - STAGES.keys() == {"publish_tables", "plot_figures"}
    on_tables = {name for name, stage in STAGES.items() if stage.scope == Scope.DATASET}
    assert {profile["groups"].get(name) for name in on_tables} == {"series"}


def test_a_profile_of_the_users_is_laid_over_the_bundled_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(profiles, "find_spec", lambda name: True)
    for name in ("XDG_CONFIG_HOME", "XDG_CONFIG_DIRS"):
        monkeypatch.setenv(name, str(tmp_path))
    bundled = [
        *profiles.with_bundled_profiles([]),
        "--profile",
        str(ROOT / "workflow" / "profiles" / "slurm"),
    ]
    assert profiles.with_bundled_profiles(["--profile=slurm", "-n"]) == [*bundled, "-n"]
    (tmp_path / "snakemake" / "slurm").mkdir(parents=True)
    (tmp_path / "snakemake" / "slurm" / "config.yaml").touch()
    assert profiles.with_bundled_profiles(["--profile", "slurm"]) == [
        *bundled,
        "--profile",
        "slurm",
    ]


def test_needs_grow_with_the_input(tmp_path):
    small, large = tmp_path / "small.parquet", tmp_path / "large.parquet"
    small.write_bytes(bytes(1000))
    large.write_bytes(bytes(1_000_000))
    nulls = [
        need_for_batch(
            [{"members": n, "rollcalls": 100}] * 12, STAGES["run_subsamples"], Analysis()
        )
        for n in (20, 4500)
    ]
    for little, much in (
        (need_to_read([small]), need_to_read([large])),
        (need_for_tables([str(small)]), need_for_tables([str(large)])),
        nulls,
    ):
        assert much.mb > 10 * little.mb
        assert much.seconds > 10 * little.seconds
    assert [need.threads for need in nulls] == [1, 4]


def test_libraries_keep_to_the_threads_given(tmp_path):
    (tmp_path / "Snakefile").write_text(
        'rule count:\n  output: "counts"\n  log: "log"\n  threads: 1\n  script: "count.py"\n'
    )
    (tmp_path / "count.py").write_text(
        """
import pyarrow, threadpoolctl
from hemicycle.pipeline.job import running_script

with running_script(snakemake), open("counts", "w") as file:
    pools = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
    print(pyarrow.cpu_count(), pyarrow.io_thread_count(), *pools, file=file)
"""
    )
    env = os.environ | {"OMP_NUM_THREADS": "8", "OPENBLAS_NUM_THREADS": "8"}
    subprocess.check_call([sys.executable, "-m", "snakemake", "--cores=8"], cwd=tmp_path, env=env)
    counts = (tmp_path / "counts").read_text().split()
    assert (len(counts) > 2, set(counts)) == (True, {"1"})


def without_a_home():
    """Permissions would not stop root, but nobody can make a folder under /dev/null."""
    kept = {name: value for name, value in os.environ.items() if "CACHE" not in name}
    return kept | {"HOME": "/dev/null/home"}


def test_the_command_needs_no_home(finished):
    assert finished.due(env=without_a_home()) == set()


@pytest.mark.parametrize("writable", [True, False], ids=["one cache", "nowhere to cache"])
def test_kernels_compile_in_processes_that_start_at_once(tmp_path, writable):
    (tmp_path / "kernels.py").write_text(
        "from hemicycle.clustering.compiled import kernel\n"
        "@kernel\ndef double(number):\n    return number * 2\n"
    )
    if not writable:
        (tmp_path / "__pycache__").touch()
    options = {"cwd": tmp_path, "env": without_a_home(), "stdout": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", "import kernels; print(kernels.double(21))"]
    jobs = [subprocess.Popen(command, **options) for _ in range(3 if writable else 1)]
    assert {job.communicate()[0] for job in jobs} == {"42\n"}
    assert bool(list(tmp_path.rglob("*.nbc"))) == writable
