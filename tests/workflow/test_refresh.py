"""One folder of results follows a publisher through its changes, which end at the reference."""

import json
import re
import subprocess
from hashlib import sha256
from types import SimpleNamespace

import pandas as pd
import pytest
from click.testing import CliRunner

from hemicycle.cli import main
from hemicycle.config import Dataset
from hemicycle.errors import HemicycleError
from hemicycle.pipeline import refreshing
from hemicycle.pipeline.ingestion import ingest, retrieve
from hemicycle.retrieval import fetching
from hemicycle.retrieval.folder import Downloads
from tests.publisher import publishing
from tests.workflow.chamber import Study, differing, simulated_votes

PATH = "/aB3xK9.csv"
SECRETS = (b"hunter2", b"sesame", b"aB3xK9")


def as_csv(votes):
    return votes.to_csv(index=False).encode()


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    final = simulated_votes()
    wrong = final.copy()
    first_day = final["date"] == final["date"].min()
    wrong.loc[first_day, "vote"] = final["vote"].replace({"yes": "no", "no": "yes"})
    versions = {
        "first": wrong[wrong["date"] < wrong["date"].max()],
        "new day": wrong,
        "rewritten": final,
    }
    with publishing() as server:
        url = server.url.replace("//", "//me:hunter2@") + "/aB3xK9.csv?key=sesame"
        study, steps = Study(tmp_path_factory.mktemp("refresh"), url=url), {}
        for name, votes in versions.items():
            server.files[PATH], before = as_csv(votes), study.times()
            done = study.succeed("run" if name == "first" else "refresh")
            steps[name] = SimpleNamespace(done=done, redone=study.redone_since(before))
        yield SimpleNamespace(study=study, server=server, steps=steps)


def batches_in(files):
    return set(re.findall(r"run_daa/\w+/(\w+)-", " ".join(files)))


@pytest.mark.parametrize(
    ("step", "batch", "window"),
    [("new day", "latest", "2021-02"), ("rewritten", "2020", "2020-11")],
)
def test_only_the_changed_batch_is_recomputed_and_the_window_is_named(history, step, batch, window):
    step = history.steps[step]
    assert batches_in(step.redone) == {batch}
    assert "complexity.csv" in step.redone
    said = [line for line in step.done.stdout.splitlines() if "changed" in line]
    assert said == ["tiny: 1 file changed: votes.csv", f"tiny: 1 window changed: {window}"]


def test_the_results_equal_those_of_a_run_from_scratch(history, reference):
    assert differing(history.study.tables(), reference.tables()) == []


def test_the_inputs_table_says_where_and_when(history, reference):
    (row,) = pd.read_parquet(history.study.results / "inputs.parquet").itertuples()
    assert row.address == f"{history.server.url}/***"
    assert row.sha256 == sha256(history.server.files[PATH]).hexdigest()
    assert (
        pd.Timedelta(0)
        <= pd.Timestamp.now("UTC") - pd.Timestamp(row.retrieved)
        < pd.Timedelta("1h")
    )
    local = pd.read_parquet(reference.results / "inputs.parquet")
    assert local[["address", "retrieved"]].isna().all(axis=None)


@pytest.mark.parametrize(
    ("content", "faults", "message"),
    [
        (None, ["cut"] * 3, "broke off"),
        (None, [503] * 3, "status 503"),
        (b"<!DOCTYPE html><p>Back soon", [], "web page"),
        (b"date,rollcall,member,vote\n2020-01-01,1,a,perhaps\n", [], "perhaps"),
        (as_csv(simulated_votes().head(18 * 20)), [], "--accept-loss"),
    ],
)
def test_a_bad_download_fails_and_touches_nothing(history, monkeypatch, content, faults, message):
    study, server = history.study, history.server
    monkeypatch.setattr(fetching.fetch.retry, "sleep", lambda seconds: None)
    monkeypatch.setitem(server.files, PATH, content or server.files[PATH])
    server.faults[PATH], before = faults, study.times()
    result = CliRunner().invoke(main, study.command("refresh")[3:])
    assert result.exit_code == 1
    assert message in result.stderr
    assert not any(secret in result.output_bytes for secret in SECRETS)
    assert {file for file in study.redone_since(before) if "rejected" not in file} == set()
    assert {file for file in before if "rejected" not in file} <= study.times().keys()


def test_a_refresh_holds_the_folder_and_once_killed_leaves_nothing_to_do(history):
    study, server = history.study, history.server
    server.faults[PATH], before = ["stall"], study.times()
    with subprocess.Popen(study.command("refresh")) as first:
        try:
            assert server.stalled.wait(60)
            second = CliRunner().invoke(main, study.command("run")[3:])
        finally:
            first.kill()
    assert (second.exit_code, "Another run" in second.stderr) == (1, True)
    assert (study.results / ".incoming").exists()

    done = study.succeed("refresh")
    assert done.stdout.splitlines() == [
        "tiny: the publisher has nothing new",
        f"tiny: the latest roll call is of {simulated_votes()['date'].max()}",
    ]
    assert server.statuses[-1] == 304
    assert study.redone_since(before) == set()
    assert not (study.results / ".incoming").exists()


def test_a_dry_run_fetches_nothing(history):
    n_requests = len(history.server.requests)
    history.study.succeed("refresh", snakemake=["-np"])
    assert len(history.server.requests) == n_requests


def test_no_secret_is_printed_or_written(history):
    texts = {file: file.read_bytes() for file in history.study.out.rglob("*") if file.is_file()}
    for name, step in history.steps.items():
        texts[name] = (step.done.stdout + step.done.stderr).encode()
    assert [name for name, text in texts.items() if any(word in text for word in SECRETS)] == []
    address, headers = history.server.requests[0]
    assert (address, headers["Authorization"]) == (
        "/aB3xK9.csv?key=sesame",
        "Basic bWU6aHVudGVyMg==",
    )


def test_a_dataset_that_fails_does_not_hold_up_the_others(tmp_path, monkeypatch):
    launched = []
    monkeypatch.setattr(refreshing, "launch", lambda *arguments: launched.append(arguments))
    with publishing() as server:
        server.files["/good.csv"] = as_csv(simulated_votes())
        datasets = {name: {"url": f"{server.url}/{name}.csv"} for name in ("gone", "good")}
        (tmp_path / "two.yaml").write_text(json.dumps({"datasets": datasets}))
        arguments = ["refresh", str(tmp_path / "two.yaml"), "--out", str(tmp_path / "results")]
        result = CliRunner().invoke(main, arguments)
    assert (result.exit_code, len(launched)) == (1, 1)
    assert result.stdout == "good: 1 file new: votes.csv\n"
    assert "Could not refresh gone." in result.stderr


@pytest.mark.parametrize("moved_to", ["/new.csv", "/new.txt"])
def test_a_new_address_is_held_to_the_last_good_copy(tmp_path, moved_to):
    votes, downloads = simulated_votes(), Downloads.of(tmp_path)
    with publishing() as server:
        server.files |= {PATH: as_csv(votes), moved_to: as_csv(votes.head(18 * 20))}
        retrieve(Dataset(url=server.url + PATH), downloads)
        with pytest.raises(HemicycleError, match="--accept-loss"):
            retrieve(Dataset(url=server.url + moved_to), downloads)
    assert downloads.path.read_bytes() == as_csv(votes)


def test_a_loss_that_the_user_accepts_is_kept(tmp_path):
    votes = simulated_votes()
    with publishing() as server:
        dataset, downloads = Dataset(url=server.url + PATH), Downloads.of(tmp_path)
        server.files[PATH] = as_csv(votes)
        retrieve(dataset, downloads)
        server.files[PATH] = as_csv(votes.head(18 * 20))
        retrieve(dataset, downloads, accept_loss=True)
    ingest(dataset, downloads, tmp_path / "all")
    ingest(
        dataset.model_copy(update={"drop": {"member": [votes["member"][0]]}}),
        downloads,
        tmp_path / "part",
    )
    sizes = [len(pd.read_parquet(tmp_path / name / "votes.parquet")) for name in ("all", "part")]
    assert sizes == [18 * 20, 17 * 20]
