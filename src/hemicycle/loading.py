"""Sources and finished results as pandas frames, for notebooks."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from hemicycle.errors import HemicycleError

if TYPE_CHECKING:
    from hemicycle.sources.checks.records import Records

FORMAT = 1
"""The version of the layout of a dataset's folder of results."""


class Results(Mapping[str, pd.DataFrame]):
    """One dataset's tables, by name or as attributes. Each is read when it is first asked for.

    Attributes
    ----------
    folder : Path
    about : dict
        The dataset's name, title, credit and settings, and the versions that analysed it.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.about: dict[str, Any] = json.loads((folder / "dataset.json").read_bytes())
        if self.about["format"] > FORMAT:
            raise HemicycleError(f"{folder} was written by a newer Hemicycle. Upgrade to read it.")
        self._files = {file.stem: file for file in sorted(folder.glob("[!.]*.parquet"))}
        self._tables: dict[str, pd.DataFrame] = {}

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self._tables:
            self._tables[name] = pd.read_parquet(self._files[name])
        return self._tables[name]

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name.startswith("_") or name not in self:
            raise AttributeError(f"There is no table {name!r}.")
        return self[name]

    def __contains__(self, name: object) -> bool:
        return name in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)

    def __repr__(self) -> str:
        return f"<Results of {self.about['name']}: {', '.join(self)}>"


def load_results(folder: str | Path = "results", dataset: str | int | None = None) -> Results:
    """Open what a run wrote.

    Parameters
    ----------
    folder : path
        The run's `--out`, or one dataset's folder within it.
    dataset : str or int, optional
        Which dataset, if there are several.

    Examples
    --------
    >>> load_results("results").complexity  # doctest: +SKIP
    """
    folder = Path(folder)
    found = [*folder.glob("dataset.json"), *sorted(folder.glob("*/dataset.json"))]
    folders = {file.resolve().parent.name: file.parent for file in found}
    if not folders:
        raise HemicycleError(f"{folder} holds no results. `hemicycle run` writes them.")
    if dataset is None and len(folders) == 1:
        (dataset,) = folders
    name = str(dataset)  # A config may name a dataset 2024, without quotes.
    if name not in folders:
        raise HemicycleError(f"Name one of the datasets in {folder}: {', '.join(folders)}.")
    return Results(folders[name])


def load_source(path: str | Path, source: str = "table", **settings: Any) -> "Records":
    """Read roll calls as the workflow does.

    Parameters
    ----------
    path : path
        A table of votes, or a publisher's file, folder or archive.
    source : str, default="table"
        The layout's name, as in a config.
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
    from hemicycle.config import check
    from hemicycle.sources.read import read_records
    from hemicycle.sources.spec import SourceSpec

    spec = {"path": Path(path).expanduser(), "source": source, **settings}
    return read_records(check(SourceSpec, spec, str(path)))
