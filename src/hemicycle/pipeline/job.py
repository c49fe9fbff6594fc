"""What every rule script does around its own few lines: read, write and show progress."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd
import pyarrow as pa
from tqdm import tqdm

from hemicycle.analysis.settings import Analysis
from hemicycle.pipeline.claims import end_if_the_run_is_over
from hemicycle.pipeline.matrices import read_matrices, read_windows
from hemicycle.pipeline.supervision import job_name, supervised
from hemicycle.tables import read_tables, write_table

if TYPE_CHECKING:
    from hemicycle.config import Dataset


class Job:
    """A rule's files, by the names that the rule gives them."""

    def __init__(self, snakemake: Any) -> None:
        self._input, self._output = snakemake.input, snakemake.output
        self.name = job_name(snakemake)
        self.threads: int = snakemake.threads

    def input(self, name: str) -> Path:
        return Path(self._input[name])

    def output(self, name: str) -> Path:
        return Path(self._output[name])

    @cached_property
    def settings(self) -> Analysis:
        """The stage's slice of the analysis settings."""
        return Analysis.model_validate(self._stamp["settings"])

    @cached_property
    def dataset(self) -> "Dataset":
        """The same for stages that also need to know the source."""
        from hemicycle.config import Dataset

        return Dataset.model_validate(self._stamp["settings"])

    @property
    def _stamp(self) -> dict[str, Any]:
        return json.loads(self.input("stamp").read_bytes())

    def read(self, name: str) -> pd.DataFrame:
        """An input table, from one file or from one for each batch."""
        paths = self._input[name]
        return read_tables([paths] if isinstance(paths, str) else paths)

    def read_all(self) -> dict[str, pd.DataFrame]:
        """Every input table, by name."""
        return {
            name: self.read(name)
            for name, paths in self._input.items()
            if paths and name not in ("stamp", "batches")
        }

    def write(self, tables: Mapping[str, pd.DataFrame]) -> None:
        """Write every output that is named after one of the tables."""
        end_if_the_run_is_over()
        for path in map(Path, self._output):
            if path.stem in tables:
                write_table(tables[path.stem], path)

    def progress(self, items: Iterable, unit: str) -> Iterable:
        """The items, with a progress bar if they take long and someone is watching."""
        return tqdm(items, self.name, unit=f" {unit}", leave=False, delay=5, disable=None)

    def map_windows(
        self, analyse: Callable[..., Mapping[str, pd.DataFrame]], matrices: Path | None = None
    ) -> None:
        """Write the tables that `analyse` makes of each window, and of its matrix if given any."""
        streams: list[Iterable] = [read_windows(self.input("vectors"))]
        if matrices:
            streams.append(read_matrices(matrices))
        windows = self.progress(zip(*streams, strict=True), "windows")
        found = {arguments[0].window_id: analyse(*arguments) for arguments in windows}
        names = next(iter(found.values()))
        self.write({name: _stack(found, name) for name in names})


def _stack(found: Mapping[str, Mapping[str, pd.DataFrame]], name: str) -> pd.DataFrame:
    parts = {window_id: tables[name] for window_id, tables in found.items()}
    filled = {window_id: part for window_id, part in parts.items() if len(part)}
    return pd.concat(filled or parts, names=["window_id"]).reset_index("window_id")


@contextmanager
def running(snakemake: Any) -> Iterator[Job]:
    """Run the body of a script that works on tables."""
    # Snakemake limits BLAS and OpenMP, through variables that Arrow's readers do not heed.
    pa.set_cpu_count(snakemake.threads)
    pa.set_io_thread_count(snakemake.threads)
    with supervised(snakemake):
        yield Job(snakemake)
