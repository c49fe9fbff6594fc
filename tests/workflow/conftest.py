import shutil

import pytest
from filelock import FileLock

from tests.workflow.chamber import Study, simulated_votes


@pytest.fixture(scope="session")
def reference(tmp_path_factory, worker_id):
    """A local run from scratch, made once for all of pytest's processes."""
    base = tmp_path_factory.getbasetemp()
    folder = (base if worker_id == "master" else base.parent) / "reference"
    with FileLock(f"{folder}.lock"):
        study = Study(folder, path=str(folder / "votes.csv"))
        if not (folder / "votes.csv").exists():
            simulated_votes().to_csv(folder / "votes.csv", index=False)
            study.succeed("run", target="all")
    return study


@pytest.fixture
def finished(reference, tmp_path):
    """A copy of that run, without Snakemake's own records of it."""
    without_records = shutil.ignore_patterns(".snakemake")
    shutil.copytree(reference.out, tmp_path / "results", ignore=without_records)
    return Study(tmp_path, **reference.dataset)
