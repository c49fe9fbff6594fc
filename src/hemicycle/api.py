"""Reading and analysing roll calls from Python."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
from threadpoolctl import threadpool_limits

from hemicycle.analysis.building import build_vectors
from hemicycle.analysis.in_memory import run_stages
from hemicycle.analysis.stages import RECORD_TABLES, VECTOR_TABLES, public_tables, stages_for
from hemicycle.config import Dataset, config_for_data, resolve_datasets
from hemicycle.errors import HemicycleError
from hemicycle.inputs import list_inputs
from hemicycle.provenance import describe_dataset
from hemicycle.results import Results
from hemicycle.sources.checks.records import Records
from hemicycle.sources.read import read_records
from hemicycle.sources.spec import SourceSpec
from hemicycle.tables import plain

Data: TypeAlias = str | os.PathLike | pd.DataFrame | Iterable[Mapping[str, Any]]


@dataclass(frozen=True)
class LoadedRecords(Records):
    """With how they were read, so that analysing them is the same as analysing their source."""

    name: str = ""
    settings: Mapping[str, Any] = field(default_factory=dict)


def analyse(
    data: Data | Records,
    *,
    tables: Iterable[str] | None = None,
    cores: int | None = None,
    **settings: Any,
) -> Results:
    """Analyse roll calls as the workflow does, in memory and without writing a file.

    Parameters
    ----------
    data : DataFrame, list of dicts, Records or path
        A long or wide table of votes, what `load_source` gave, or a file, folder or archive.
    tables : list of str, optional
        Compute only what these tables need. The default is all.
    cores : int, optional
        The default is all. Results do not depend on it.
    **settings
        Whatever a config has for a dataset, such as `source` or `window={"length": "3 months"}`.

    Examples
    --------
    >>> results = analyse("resources/senate109.csv.gz", end="2005-04-30", tables=["cohesion"])
    >>> results.cohesion.query("window_id == '2005-03'")[["party", "n_members"]].values.tolist()
    [['Democrat', 44], ['Republican', 55]]
    """
    if cores is not None and not (isinstance(cores, int) and cores >= 1):
        raise HemicycleError(f"`cores` should be a whole number from 1, not {cores!r}.")
    name, settings = _describe(data, settings)
    dataset = _resolve(name, settings)
    asked = [tables] if isinstance(tables, str) else tables or public_tables(dataset)
    wanted = list(dict.fromkeys([*RECORD_TABLES, *VECTOR_TABLES, *asked]))
    stages_for(wanted, dataset)  # A misspelt name should not wait for the reading.
    records = _read(data, dataset)
    vectors = build_vectors(records.votes, records.rollcalls, records.members, dataset)
    given = vectors.tables(records.quality) | {
        "votes": records.votes,
        "rollcalls": plain(records.rollcalls),
        "members": plain(records.members),
        "inputs": list_inputs(records.files, {}),
    }
    with threadpool_limits(1):  # BLAS would round differently on other numbers of cores.
        found = run_stages(vectors, given, wanted, dataset, cores or _count_cores())
    return Results(found, describe_dataset(name, dataset))


def load_source(path: Data, source: str | None = None, **settings: Any) -> Records:
    """Read roll calls as the workflow does.

    Parameters
    ----------
    path : path, DataFrame or list of dicts
        A table of votes, or a publisher's file, folder or archive.
    source : str, optional
        The layout's name, as in a config. A known publisher's is recognised without it.
    **settings
        Any other setting that a config has for reading, such as `columns` or `codes`.

    Returns
    -------
    Records
        With the frames `votes`, `rollcalls`, `members` and `quality`.

    Examples
    --------
    >>> len(load_source("resources/senate109.csv.gz").rollcalls)
    645
    """
    name, settings = _describe(path, settings | ({"source": source} if source else {}))
    records = _read(path, _resolve(name, settings))
    parts: dict[str, Any] = vars(records) | {"name": name, "settings": settings}
    return LoadedRecords(**parts)


def _describe(data: Data | Records, settings: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """The dataset's name, and the settings with what the data itself implies."""
    if given := {"path", "url"} & settings.keys():
        raise HemicycleError(
            f"The data is the first argument, not `{min(given)}`. `hemicycle run` downloads."
        )
    if isinstance(data, Records) and (
        given := {*SourceSpec.model_fields} & {*settings} - {"source"}
    ):
        raise HemicycleError(f"These records are read. Give `{min(given)}` to `load_source`.")
    if isinstance(data, LoadedRecords):
        return data.name, {**data.settings, **settings}
    if isinstance(data, str | os.PathLike):
        config = config_for_data(Path(data).expanduser(), settings.get("source"), settings)
        ((name, own),) = config["datasets"].items()
        return name, settings | own
    return "votes", settings


def _resolve(name: str, settings: dict[str, Any]) -> Dataset:
    return resolve_datasets({"datasets": {name: settings}}, Path.cwd())[name]


def _read(data: Data | Records, dataset: Dataset) -> Records:
    if isinstance(data, Records):
        return data
    return read_records(dataset, None if isinstance(data, str | os.PathLike) else data)


def _count_cores() -> int:
    from joblib import cpu_count  # It heeds the limits of containers and of cluster jobs.

    return cpu_count()
