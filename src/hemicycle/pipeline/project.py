"""A config's datasets, and where each step's results go. Making one writes nothing."""

from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from hemicycle.analysis.stage import Stage
from hemicycle.analysis.stages import (
    PARQUET_ONLY,
    STAGES,
    VECTOR_SETTINGS,
    public_tables,
    sources_of,
)
from hemicycle.config import Dataset, resolve_datasets
from hemicycle.errors import HemicycleError
from hemicycle.ownership import refuse_other_results, refuse_to_overwrite
from hemicycle.pipeline.claims import count_runs
from hemicycle.pipeline.fingerprints import code_fingerprint, fingerprint, state_of
from hemicycle.pipeline.ingestion import present_inputs, reading_fingerprint
from hemicycle.provenance import ABOUT, REPORT, RESOLVED_CONFIG, shown_settings, versions
from hemicycle.report import FIGURES
from hemicycle.retrieval.addresses import addresses_of
from hemicycle.retrieval.folder import Downloads

FIGURE_FORMATS = ("png", "svg", "pdf", "csv")


class Project:
    """The datasets of a config, and the folder that their results go to."""

    def __init__(self, config: Mapping[str, Any], config_folder: Path) -> None:
        self.datasets: dict[str, Dataset] = resolve_datasets(config, config_folder)
        self.out = Path(str(config.get("out", "results"))).expanduser()
        self.downloads = {
            name: Downloads.of(self.out / name) for name in self.datasets if self._addresses(name)
        }
        """For the datasets that have no path."""

    def as_config(self) -> dict[str, Any]:
        """A config that gives the same results from any folder, whatever the defaults become."""
        datasets = self.datasets.items()
        return {"datasets": {name: dataset.model_dump(mode="json") for name, dataset in datasets}}

    def shown_config(self) -> dict[str, Any]:
        """The same without secrets."""
        return {"datasets": {name: shown_settings(data) for name, data in self.datasets.items()}}

    def settings_of(self, name: str, keys: Iterable[str]) -> dict[str, Any]:
        return self.datasets[name].only(keys).model_dump(mode="json")

    def cache(self, name: str, rule: str) -> Path:
        """The folder for what a rule makes of a dataset with today's settings and code."""
        return self.out / name / "cache" / rule / self._fingerprints[name][rule]

    @cached_property
    def config_cache(self) -> Path:
        """The same for the one rule that records the whole config."""
        every = [self._fingerprints[name]["describe_dataset"] for name in self.datasets]
        return self.out / ".cache" / "record_config" / fingerprint(every)

    @cached_property
    def to_download(self) -> list[str]:
        """The datasets whose files are not here yet, or are damaged."""
        return [name for name, at in self.downloads.items() if not at.holds(self._addresses(name))]

    def check_inputs_exist(self) -> None:
        for name, dataset in self.datasets.items():
            if dataset.path and not dataset.path.exists():
                raise HemicycleError(
                    f"Dataset {name}: {dataset.path} does not exist. "
                    "Paths in a config are relative to the config's folder."
                )

    def check_folder_is_fit(self) -> None:
        """Refuse one that holds input or other results, before even a lock is put there."""
        folders = [(self.out / name).resolve() for name in self.datasets]
        for dataset in self.datasets.values():
            clashes = {file.parent for file in present_inputs(dataset)} & {*folders}
            for parent in clashes | {dataset.path} & {*folders, self.out.resolve()}:
                raise HemicycleError(
                    f"{parent} holds input, which results written there could replace. "
                    "Choose another folder with --out."
                )
        refuse_other_results(self.out, REPORT)

    def check_users_files_are_safe(self) -> None:
        """So that a run is refused before its work, and not after it. This reads every result."""
        self.check_folder_is_fit()
        paths = [self.out / REPORT, self.out / RESOLVED_CONFIG]
        for name, dataset in self.datasets.items():
            files = [*published_files(public_tables(dataset)), *figure_files()]
            paths += [self.out / name / file for file in files]
        refuse_to_overwrite(paths)

    def _addresses(self, name: str) -> Mapping[str, Any]:
        try:
            return addresses_of(self.datasets[name])
        except HemicycleError as error:
            raise HemicycleError(f"Dataset {name}: {error}") from None

    @cached_property
    def _fingerprints(self) -> dict[str, dict[str, str]]:
        return {name: self._fingerprint_rules(name) for name in self.datasets}

    def _fingerprint_rules(self, name: str) -> dict[str, str]:
        dataset = self.datasets[name]
        rules = _fingerprint_stages(dataset)
        rules["ingest_records"] = fingerprint(
            reading_fingerprint(dataset), state_of(present_inputs(dataset))
        )
        rules["build_vectors"] = fingerprint(
            self.settings_of(name, VECTOR_SETTINGS), code_fingerprint("hemicycle.pipeline.batches")
        )
        everything = code_fingerprint("hemicycle.results", "hemicycle.report")
        described = fingerprint(name, shown_settings(dataset), rules, everything, versions())
        # A download is asked for only if it is needed, and then no earlier one will do.
        return rules | {
            "describe_dataset": described,
            "retrieve": fingerprint(count_runs(self.out)),
        }


def _fingerprint_stages(dataset: Dataset) -> dict[str, str]:
    """Each covers those of the stages that it reads from."""

    @cache
    def of(stage: Stage) -> str:
        upstream = sorted(map(of, sources_of(stage, dataset)))
        settings = dataset.only(stage.settings).model_dump(mode="json")
        code = code_fingerprint(stage.module, "hemicycle.pipeline.stage_job")
        return fingerprint(stage.function, settings, upstream, code)

    return {name: of(stage) for name, stage in STAGES.items()}


def published_files(tables: Iterable[str]) -> list[str]:
    """The files in a dataset's folder that hold these tables, and the one that describes them."""
    csv = [f"{table}.csv" for table in tables if table not in PARQUET_ONLY]
    return [*(f"{table}.parquet" for table in tables), *csv, ABOUT]


def figure_files() -> list[str]:
    return [f"figures/{figure}.{form}" for figure in FIGURES for form in FIGURE_FORMATS]
