"""Starting the workflow, and what it does before its first job and after its last."""

import json
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile

from platformdirs import user_cache_path

from hemicycle.bundle import SNAKEFILE
from hemicycle.pipeline.claims import claim, count_runs, lock, pass_on_interrupts
from hemicycle.pipeline.job import limit_libraries
from hemicycle.pipeline.profiles import quiet_arguments, with_bundled_profiles
from hemicycle.pipeline.project import Project
from hemicycle.provenance import ABOUT, REPORT
from hemicycle.storage import cannot_write, draft_for, remove_drafts


def launch(project: Project, cores: int | None, snakemake_args: Sequence[str] = ()) -> None:
    """Run the workflow in this process. Whoever passes Snakemake arguments sees its own output."""
    project.check_folder_is_fit()
    out = project.out.resolve()
    _find_room_for_caches(out)
    from snakemake.cli import main

    arguments = [
        *("--snakefile", str(SNAKEFILE), "--directory", str(out)),
        *(with_bundled_profiles(snakemake_args) if snakemake_args else quiet_arguments()),
        *([f"--cores={cores}"] if cores else []),
    ]
    n_runs = count_runs(out)
    with lock(out), _config_file(project) as config, chdir(Path.cwd()):
        try:
            main(["--configfile", str(config), *arguments])
        except SystemExit as end:
            if end.code:
                raise
    if count_runs(out) == n_runs and not snakemake_args:
        print("Everything is up to date.")
        print_summary(project)


def changes_nothing(snakemake_args: Sequence[str]) -> bool:
    """Whether these arguments ask only what would be done."""
    from snakemake.cli import get_argument_parser

    asked = get_argument_parser().parse_known_args(list(snakemake_args))[0]
    return bool(asked.dryrun or asked.lint)


def begin_run(project: Project, config_files: Iterable[str | Path] = ()) -> None:
    """Take the folder, clear away what a killed run left, and ready the process for jobs."""
    claim(project.out)
    remove_drafts(project.out)
    for name in project.datasets:
        remove_drafts(project.out / name, deep=True)
    # The command's configs and Snakemake's copies of the scripts may hold a password.
    ours = {Path(file).name for file in config_files}
    for pattern in ("scripts/tmp*.py", ".*.config.json"):
        for leftover in (project.out / ".snakemake").glob(pattern):
            if leftover.name not in ours:
                leftover.unlink(missing_ok=True)
    for downloads in project.downloads.values():
        downloads.tidy()
    limit_libraries(1)
    pass_on_interrupts()
    # Once, before the jobs' threads could all begin to.
    import_module("hemicycle.pipeline.stage_job")


def print_summary(project: Project) -> None:
    """A few lines for each finished dataset, and the report's path."""
    from hemicycle.results import open_results
    from hemicycle.summary import summarise

    for name in project.datasets:
        if (project.out / name / ABOUT).exists():
            print(f"{name}: " + "\n  ".join(summarise(open_results(project.out / name))))
    if (project.out / REPORT).exists():
        print(f"Report: {(project.out / REPORT).resolve()}")
    sys.stdout.flush()


@contextmanager
def _config_file(project: Project) -> Iterator[Path]:
    """In the results' folder, because a cluster's nodes read it too. It may hold a password."""
    path = draft_for(project.out.resolve() / ".snakemake" / "config.json")
    try:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(0o600)
            path.write_text(json.dumps(project.as_config() | {"out": "."}), encoding="utf-8")
        except OSError as error:
            raise cannot_write(project.out, error) from None
        yield path
    finally:
        with suppress(OSError):
            path.unlink()


def _find_room_for_caches(out: Path) -> None:
    """Without a home to write to, the caches of Snakemake, numba and matplotlib go to `out`."""
    try:
        TemporaryFile(dir=user_cache_path(ensure_exists=True)).close()
    except OSError:
        os.environ.update(XDG_CACHE_HOME=str(out / ".cache"), MPLCONFIGDIR=str(out / ".cache"))
