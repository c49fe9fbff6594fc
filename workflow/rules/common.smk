import shlex
import sys
from contextlib import contextmanager
from pathlib import Path

from snakemake.settings.types import DeploymentMethod

from hemicycle.analysis.stage import Scope
from hemicycle.analysis.stages import (
    RECORD_TABLES,
    STAGES,
    VECTOR_SETTINGS,
    VECTOR_TABLES,
    argument_name,
    public_tables,
    writers,
)
from hemicycle.bundle import EXAMPLE_CONFIG
from hemicycle.config import DATASET_NAME, read_config
from hemicycle.errors import HemicycleError
from hemicycle.pipeline import resources as needs
from hemicycle.pipeline.claims import end_with_the_run
from hemicycle.pipeline.fingerprints import BATCH_PATTERN, PATTERN
from hemicycle.pipeline.ingestion import READING_SETTINGS, locate, present_inputs
from hemicycle.pipeline.job import Job, compute, limit_libraries, record
from hemicycle.pipeline.launch import begin_run, print_summary
from hemicycle.pipeline.listing import LISTING, read_listing
from hemicycle.pipeline.project import Project, figure_files, published_files
from hemicycle.provenance import ABOUT, REPORT, RESOLVED_CONFIG, describe_dataset
from hemicycle.report import FIGURES

# The one workaround: Snakemake puts the interpreter into its commands unquoted, which breaks on a
# space in the path. tests/workflow/test_wheel.py fails once that is mended.
sys.executable = shlex.quote(sys.executable) if Path(sys.executable).exists() else sys.executable


@contextmanager
def plain_errors():
    try:
        yield
    except HemicycleError as error:
        sys.exit(f"Error: {error}")


def open_project():
    """Paths are relative to the last config file, or to the working directory if there is none."""
    # A module's config is its own, and not the files of the workflow that uses it.
    files = workflow.configfiles if config is workflow.config else []
    if files or config.keys() - {"out"}:
        return Project(config, Path(files[-1]).parent if files else Path())
    return Project(read_config(EXAMPLE_CONFIG) | config, EXAMPLE_CONFIG.parent)


with plain_errors():
    PROJECT = open_project()
    if workflow.is_main_process:
        PROJECT.check_users_files_are_safe()
    else:
        end_with_the_run()
        limit_libraries(1)

DATASETS = PROJECT.datasets
OUT = PROJECT.out
DATASET = OUT / "{dataset}"


wildcard_constraints:
    dataset=DATASET_NAME,
    fingerprint=PATTERN,
    batch=BATCH_PATTERN,


def conda_environment(wildcards):
    """A name, as no channel has the package; and none unless asked, or Snakemake calls conda."""
    methods = workflow.deployment_settings.deployment_method
    return "hemicycle" if DeploymentMethod.CONDA in methods else None


def cache_of(rule_name):
    """Where a rule writes. The fingerprint stands for its settings, code and libraries."""
    return DATASET / "cache" / rule_name / "{fingerprint}"


def log_of(rule_name, name="job"):
    return DATASET / "logs" / rule_name / "{fingerprint}" / f"{name}.log"


def made_by(rule_name, *files):
    """An input function for what a rule makes of the dataset with today's fingerprint."""
    return lambda wildcards: [
        str(PROJECT.cache(wildcards.dataset, rule_name) / file) for file in files
    ]


def parquet(tables):
    return [f"{table}.parquet" for table in tables]


def for_tables():
    """Memory and time for a job that takes its input tables whole."""
    return needs.resources(lambda wildcards, input: needs.need_for_tables(input))


# Reading


def source_of(wildcards):
    """The fingerprint covers all local input. Naming a single file lets another rule make it."""
    name, path = wildcards.dataset, DATASETS[wildcards.dataset].path
    if name in PROJECT.to_download:
        return made_by("retrieve", "done")(wildcards)
    if path is None:
        return [str(PROJECT.downloads[name].manifest)]
    # Snakemake matches files to rules by their spelling, so keep the config's where it holds.
    written = Path(str(config.get("datasets", {}).get(name, {}).get("path")))
    spelt = str(written if written.resolve() == path else path)
    # It would take braces for a wildcard.
    return [] if path.is_dir() or "{" in spelt else [spelt]


def need_to_read(wildcards, input=None):
    located = locate(DATASETS[wildcards.dataset], PROJECT.downloads.get(wildcards.dataset))
    return needs.need_to_read(present_inputs(located))


# Analysing


def batches_of(name, scope):
    """By name, as the checkpoint made them."""
    fingerprint = PROJECT.cache(name, "build_vectors").name
    made = checkpoints.build_vectors.get(dataset=name, fingerprint=fingerprint)
    return read_listing(Path(made.output.batches))[scope]


def files_of(name, table, batch=None):
    """A table's files, from each stage that writes it: those of one batch, or of all."""
    file = f"{argument_name(table)}.parquet"
    if table in RECORD_TABLES + VECTOR_TABLES:
        maker = "ingest_records" if table in RECORD_TABLES else "build_vectors"
        return [str(PROJECT.cache(name, maker) / file)]
    files = []
    for stage in writers(table, DATASETS[name]):
        whole = stage.scope == Scope.DATASET
        batches = [""] if whole else [batch] if batch else batches_of(name, stage.scope)
        files += [str(PROJECT.cache(name, stage.name) / each / file) for each in batches]
    return files


def tables_read_by(stage):
    def tables(wildcards):
        name, batch = wildcards.dataset, wildcards.get("batch")
        return {argument_name(table): files_of(name, table, batch) for table in stage.reads}

    return tables


def vectors_for(stage):
    """A batch's name changes with its votes, so the time of the file that holds them is no news."""
    listing = made_by("build_vectors", LISTING)
    return listing if stage.scope == Scope.DATASET else lambda w: ancient(listing(w))


def need_of(stage):
    def need(wildcards, input=None):
        if stage.scope == Scope.DATASET:
            return needs.need_for_tables(input or [])
        units = batches_of(wildcards.dataset, stage.scope).get(wildcards.batch, [])
        return needs.need_for_batch(units, stage, DATASETS[wildcards.dataset])

    return need


def threads_of(stage):
    """At most half the cores, so that two slow jobs run side by side and none waits for the last."""
    most = max(1, (workflow.cores or 1) // 2)
    return lambda wildcards: min(need_of(stage)(wildcards).threads, most)


def settings_of(keys):
    return lambda wildcards: PROJECT.settings_of(wildcards.dataset, keys)


# Publishing


def public_tables_of(wildcards):
    name = wildcards.dataset
    return {table: files_of(name, table) for table in public_tables(DATASETS[name])}


def tables_of_every_dataset():
    """A rule's outputs are the same for all datasets, though a setting can add tables to some."""
    each = [public_tables(dataset) for dataset in DATASETS.values()]
    return [table for table in each[0] if all(table in tables for tables in each)]


def lost_records(marker):
    """Without its records, Snakemake cannot see that `params` changed. But their folder is then
    newer than any result, so it serves as an input while the current `marker` is missing."""
    return [] if Path(marker).exists() else [".snakemake"]


def everything(wildcards):
    """The descriptions in the cache are named too, as they are missing after any change."""
    files = [OUT / REPORT, OUT / RESOLVED_CONFIG, PROJECT.config_cache / RESOLVED_CONFIG]
    for name, dataset in DATASETS.items():
        shown = published_files(tables_of_every_dataset()) + figure_files()
        files += [OUT / name / file for file in shown]
        files += [PROJECT.cache(name, "describe_dataset") / ABOUT]
        files += [PROJECT.cache(name, "retrieve") / "done"] * (name in PROJECT.to_download)
    return list(map(str, files))
