"""A dataset's results: tables by name, in memory or in a folder."""

import json
import shutil
import warnings
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from hemicycle.analysis.stages import ALWAYS_MADE, PARQUET_ONLY
from hemicycle.errors import HemicycleError
from hemicycle.ownership import publishing
from hemicycle.provenance import ABOUT, FORMAT, RESOLVED_CONFIG
from hemicycle.storage import write_json, write_text
from hemicycle.summary import summarise
from hemicycle.tables import read_by_column, write_table

_GENERATOR = b'<meta name="generator" content="Hemicycle">'


class Results(Mapping[str, pd.DataFrame]):
    """One dataset's tables, by name or as attributes, from `analyse` or `load_results`.

    Attributes
    ----------
    about : dict
        The dataset's name, title, credit and settings, and the versions that analysed it.
    folder : Path or None
        Where they were loaded from. Each table is then read when it is first asked for.
    """

    def __init__(
        self,
        tables: Mapping[str, pd.DataFrame | Path],
        about: dict[str, Any],
        folder: Path | None = None,
    ) -> None:
        self.about, self.folder, self._tables = about, folder, dict(tables)
        files = (table for table in tables.values() if isinstance(table, Path))
        self._times = {file: file.stat().st_mtime_ns for file in files}

    def __getitem__(self, name: str) -> pd.DataFrame:
        if isinstance(file := self._tables[name], Path):
            read = read_by_column if name == "votes" else pd.read_parquet
            self._tables[name] = read(self._unchanged(file))
        return self._tables[name]

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name.startswith("_") or name not in self:
            raise AttributeError(f"There is no table {name!r}.")
        return self[name]

    def __contains__(self, name: object) -> bool:
        return name in self._tables

    def __iter__(self) -> Iterator[str]:
        return iter(sorted(self._tables))

    def __len__(self) -> int:
        return len(self._tables)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    def __repr__(self) -> str:
        return f"<Results of {self.about['name']}: {', '.join(self)}>"

    def _repr_html_(self) -> str:
        lines = "".join(f"<li>{escape(line)}</li>" for line in summarise(self))
        names = ", ".join(f"<code>{escape(name)}</code>" for name in self)
        return f"<b>{escape(self.about['title'])}</b><ul>{lines}</ul><p>Tables: {names}</p>"

    def select(
        self, name: str, key: str, values: Sequence[Any], columns: Sequence[str] | None = None
    ) -> pd.DataFrame:
        """The rows of a table whose `key` is among `values`. No others are loaded from disk."""
        if isinstance(table := self._tables[name], Path) and values:
            return pd.read_parquet(
                self._unchanged(table), columns=columns, filters=[(key, "in", values)]
            )
        table = self[name]
        return table.loc[table[key].isin(values), columns or table.columns].reset_index(drop=True)

    def save(self, folder: str | Path) -> None:
        """Write the tables as a run does, for `load_results`. Your own files are never replaced."""
        with publishing(Path(folder).expanduser(), last=ABOUT) as drafts:
            for name, table in list(self._tables.items()):
                if isinstance(table, Path):
                    shutil.copyfile(self._unchanged(table), drafts / f"{name}.parquet")
                else:
                    write_table(table, drafts / f"{name}.parquet")
                if name not in PARQUET_ONLY:
                    write_table(self[name], drafts / f"{name}.csv")
            write_json(drafts / ABOUT, self.about)

    def report(self, path: str | Path = "report.html") -> Path:
        """Write the report, as one file that works offline, and return its path."""
        from hemicycle.report.page import render_page

        if missing := sorted(ALWAYS_MADE - {*self}):
            raise HemicycleError(
                f"The report needs the table {missing[0]}, which these results lack. "
                "Analyse the data again with this release, and without `tables`."
            )
        path = Path(path).expanduser()
        if path.exists() and _GENERATOR not in path.read_bytes()[:1000]:
            raise HemicycleError(f"{path} is not a report of Hemicycle's. Name another file.")
        write_text(path, render_page([self]))
        return path

    def _unchanged(self, file: Path) -> Path:
        if not file.exists() or file.stat().st_mtime_ns != self._times[file]:
            raise HemicycleError(f"A later run has replaced {file}. Load the results again.")
        return file


def load_results(folder: str | Path = "results", dataset: str | int | None = None) -> Results:
    """Open what a run or `Results.save` wrote. The tables are always those of one whole run.

    Parameters
    ----------
    folder : path
        The run's `--out`, or one dataset's folder.
    dataset : str or int, optional
        Which dataset, if the run had several.
    """
    folder = Path(folder).expanduser()
    found = [*folder.glob(ABOUT), *sorted(folder.glob(f"[!.]*/{ABOUT}"))]
    folders = {file.resolve().parent.name: file.parent for file in found}
    if not folders:
        raise HemicycleError(f"{folder} holds no finished results. `hemicycle run` writes them.")
    current = [name for name in _datasets_of_last_run(folder) or folders if name in folders]
    if dataset is None and len(current) == 1:
        (dataset,) = current
    name = str(dataset)  # A config may name a dataset 2024, without quotes.
    if name not in folders:
        raise HemicycleError(f"Name one of the datasets in {folder}: {', '.join(folders)}.")
    if name not in current:
        warnings.warn(f"{name} was not part of the last finished run in {folder}.", stacklevel=2)
    return open_results(folders[name])


def open_results(folder: Path) -> Results:
    """Those in one dataset's folder."""
    about = json.loads((folder / ABOUT).read_bytes())
    if about["format"] > FORMAT:
        raise HemicycleError(f"{folder} was written by a newer Hemicycle. Upgrade to read it.")
    return Results({file.stem: file for file in folder.glob("[!.]*.parquet")}, about, folder)


def _datasets_of_last_run(folder: Path) -> list[str]:
    config = folder / RESOLVED_CONFIG
    return (
        list(map(str, yaml.safe_load(config.read_bytes())["datasets"])) if config.exists() else []
    )
