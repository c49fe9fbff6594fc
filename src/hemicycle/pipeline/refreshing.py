"""Fetching what is new, computing what depends on it, and saying what changed."""

import sys
from collections.abc import Sequence

from hemicycle.errors import HemicycleError
from hemicycle.pipeline.claims import lock
from hemicycle.pipeline.ingestion import retrieve
from hemicycle.pipeline.launch import changes_nothing, launch
from hemicycle.pipeline.listing import LISTING, read_listing
from hemicycle.pipeline.project import Project
from hemicycle.provenance import ABOUT
from hemicycle.retrieval.addresses import addresses_of
from hemicycle.retrieval.changes import Changes


def refresh_project(
    project: Project, cores: int | None, snakemake_args: Sequence[str], accept_loss: bool
) -> None:
    """A dataset that cannot be fetched keeps its last good files, and does not hold up the rest."""
    if snakemake_args and changes_nothing(snakemake_args):
        launch(project, cores, snakemake_args)
        return
    with lock(project.out):
        before = {name: _window_digests(project, name) for name in project.datasets}
        failed = [name for name in project.downloads if not _fetch(project, name, accept_loss)]
        if len(failed) < len(project.datasets):
            launch(project, cores, snakemake_args)
        for name, digests in before.items():
            if digests:  # Otherwise this was a first run, whose summary has said it all.
                changes = Changes.between(digests, _window_digests(project, name) or digests)
                _say(name, changes.describe("window"))
            _say(name, _latest_rollcall(project, name))
    if failed:
        raise HemicycleError(
            f"Could not refresh {', '.join(failed)}. Earlier data and results are left in place."
        )


def _fetch(project: Project, name: str, accept_loss: bool) -> bool:
    dataset, downloads = project.datasets[name], project.downloads[name]
    try:
        changes = retrieve(dataset, downloads, accept_loss)
    except HemicycleError as error:
        print(f"{name}: {error}", file=sys.stderr)
        return False
    _say(name, changes.describe("file") or ["the publisher has nothing new"])
    _say(name, [f"not published yet: {it}" for it in downloads.unpublished(addresses_of(dataset))])
    return True


def _window_digests(project: Project, name: str) -> dict[str, str]:
    """Those of the last run, whatever its fingerprint was."""
    listings = (project.out / name / "cache" / "build_vectors").glob(f"*/{LISTING}")
    return next((read_listing(file)["digests"] for file in listings), {})


def _latest_rollcall(project: Project, name: str) -> list[str]:
    """It shows when a publisher has stopped, though its files may still change."""
    from hemicycle.results import open_results

    folder = project.out / name
    days = open_results(folder).rollcalls["date"].dropna() if (folder / ABOUT).exists() else []
    return [f"the latest roll call is of {max(days)}"] if len(days) else []


def _say(name: str, lines: list[str]) -> None:
    for line in lines:
        print(f"{name}: {line}", flush=True)
