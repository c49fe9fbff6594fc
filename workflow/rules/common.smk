import gc
import json
import shlex
import sys
import threading
from pathlib import Path

from snakemake.settings.types import DeploymentMethod

from hemicycle.bundle import EXAMPLE_CONFIG
from hemicycle.config import DATASET_NAME, with_example
from hemicycle.errors import HemicycleError
from hemicycle.pipeline.claims import end_with_the_run
from hemicycle.pipeline.project import BATCHES, WINDOW_DIGESTS, Project
from hemicycle.pipeline.summary import summarise

# Snakemake puts the interpreter into its commands unquoted, which breaks on a space in the path.
sys.executable = shlex.quote(sys.executable) if Path(sys.executable).exists() else sys.executable


def open_project():
    """Paths are relative to the last config file, or to the working directory if there is none."""
    if "datasets" in config:
        in_a_module = workflow.modifier.parent_modifier is not None
        files = [] if in_a_module else workflow.overwrite_configfiles
        project = Project(config, Path(files[-1]).parent if files else Path())
    else:
        project = Project(with_example(config), EXAMPLE_CONFIG.parent)
    if workflow.is_main_process:
        project.claim()
        project.record_settings()
    else:
        end_with_the_run()
    return project


try:
    PROJECT = open_project()
except HemicycleError as error:
    sys.exit(error.marked())

DATASETS = PROJECT.datasets
OUT = PROJECT.out
DATASET = OUT / "{dataset}"
CACHE = DATASET / "cache"
LOGS = DATASET / "logs"
VECTORS = CACHE / "vectors" / "{batch}.parquet"
MATRICES = CACHE / "dissimilarities" / "{batch}.parquet"
KERNELS = OUT / ".kernels" / "compiled"


wildcard_constraints:
    dataset=DATASET_NAME,
    batch=r"\d+s?",


def conda_environment(wildcards):
    """A name, as no channel has the package; and none unless asked, or Snakemake calls conda."""
    methods = workflow.deployment_settings.deployment_method
    return "hemicycle" if DeploymentMethod.CONDA in methods else None


def stamp(stage):
    return DATASET / "stamps" / f"{stage}.json"


def published(*tables):
    """Tables for users, in both formats."""
    return [DATASET / f"{table}.{form}" for table in tables for form in ("parquet", "csv")]


def records(*tables):
    """Tables as they were read, by name."""
    return {table: CACHE / "records" / f"{table}.parquet" for table in tables}


def of_batch(stage, *tables):
    """A stage's tables for one batch, by name."""
    return {table: CACHE / stage / "{batch}" / f"{table}.parquet" for table in tables}


def of_all_batches(table, *stages):
    """A table from every batch that the checkpoint made.

    When a batch goes, none of these files is newer, so a rule needs another input that is.
    """

    def paths(wildcards):
        made = checkpoints.build_vectors.get(dataset=wildcards.dataset).output.batches
        batches = list(json.loads(Path(made).read_bytes()))
        patterns = [str(of_batch(stage, table)[table]) for stage in stages]
        return expand(patterns, dataset=wildcards.dataset, batch=batches)

    return paths


def optional_results(name):
    """The results that a setting switches on, each with whether it is."""
    dataset = DATASETS[name]
    return [
        (dataset.nulls.enabled, rules.gather_nulls.output),
        (dataset.levels.enabled, rules.gather_cores.output),
        (dataset.robustness.enabled, rules.compare_variants.output),
    ]


def tables_of(name, optional=True):
    """Every table that the settings ask for, or only those that are always made."""
    patterns = [
        *rules.publish_records.output,
        *rules.describe_dataset.output,
        *rules.compute_complexity.output,
        *rules.smooth_complexity.output,
        *rules.trace_blocs.output,
        *(path for on, paths in optional_results(name) if on and optional for path in paths),
    ]
    return [str(pattern).format(dataset=name) for pattern in patterns]


def results_of(name):
    return tables_of(name) + expand(list(map(str, rules.plot_figures.output)), dataset=name)


def remove_results_switched_off():
    """Left from other settings, they would pass for this run's."""
    for name in DATASETS:
        for pattern in (path for on, paths in optional_results(name) if not on for path in paths):
            Path(str(pattern).format(dataset=name)).unlink(missing_ok=True)


def leave_at_once():
    """Snakemake would wait a second for its scheduler's last timer, and then collect garbage."""
    for thread in threading.enumerate():
        if isinstance(thread, threading.Timer):
            thread.cancel()
    gc.freeze()


def input_file(wildcards):
    """Stamps track all input. Naming a single file too lets another workflow's rule make it."""
    path = DATASETS[wildcards.dataset].path
    if path is None:
        return [str(stamp("downloads")).format(dataset=wildcards.dataset)]
    # Snakemake matches files to rules by their spelling, so keep the config's where it holds.
    written = Path(str(config.get("datasets", {}).get(wildcards.dataset, {}).get("path")))
    spelt = str(written if written.resolve() == path else path)
    # It would take braces for a wildcard.
    return [] if path.is_dir() or "{" in spelt else [spelt]


def null_draws(wildcards):
    return str(DATASET / "nulls.parquet") if DATASETS[wildcards.dataset].nulls.enabled else []
