"""Replacing and deleting only what Hemicycle wrote.

Each folder that users open has a ledger with the checksum of every file that was put there. A file
that is not in it, or has changed since, is the user's.
"""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from hemicycle.errors import HemicycleError
from hemicycle.storage import cannot_write, checksum, draft_for, write_json

LEDGER = ".hemicycle.files.json"

# Results stored before there were ledgers show by their stamps, and have these files.
_STAMPED_TABLES = """
    bloc_flows bloc_parties bloc_summary blocs changes cohesion comparison comparison_by_term
    complexity core_members cores correlations depths divides families graph_edges graph_members
    inputs members movers nulls quality robustness robustness_agreement rollcalls terms tree_splits
    votes window_members windows yardsticks
"""
_STAMPED_WITHOUT_CSV = {"graph_edges", "graph_members", "inputs", "members", "rollcalls", "votes"}
_STAMPED_FIGURES = ("blocs", "cohesion", "comparison", "complexity", "instability", "seats")


def refuse_to_overwrite(paths: Iterable[Path]) -> None:
    """Raise if any of these files exists and is the user's."""
    paths = [path for path in paths if path.exists()]
    folders = {path.parent for path in paths}
    _refuse_others(paths, [file for folder in folders for file in _our_files(folder)])


def refuse_other_results(folder: Path, key_file: str) -> None:
    """Raise if the folder holds results of another kind: a whole run's, or one dataset's."""
    if (written := _ledger(folder)) and key_file not in written:
        raise HemicycleError(
            f"{folder.absolute()} holds other results, such as {min(written)}, which would be "
            "lost. Choose another folder."
        )


@contextmanager
def publishing(folder: Path, last: str | None = None) -> Iterator[Path]:
    """A draft folder whose files take the place of all that Hemicycle wrote to `folder` before.

    The file `last` goes first and comes last, so while it is there the others are whole.
    """
    if last:
        refuse_other_results(folder, last)
    drafts = draft_for(folder / "results")
    try:
        drafts.mkdir(parents=True)
        yield drafts
        names = sorted(
            (file.name for file in drafts.iterdir()), key=lambda name: (name == last, name)
        )
        ours = _our_files(folder)
        _refuse_others([folder / name for name in names], ours)
        for file in sorted(ours, key=lambda file: file.name != last):
            file.unlink()
        write_json(folder / LEDGER, {name: checksum(drafts / name) for name in sorted(names)})
        for name in names:
            (drafts / name).replace(folder / name)
    except OSError as error:
        raise cannot_write(folder, error) from None
    finally:
        shutil.rmtree(drafts, ignore_errors=True)


def withdraw(folder: Path) -> None:
    """Delete what Hemicycle wrote to a folder, and nothing else."""
    for file in _our_files(folder):
        file.unlink()


def _refuse_others(paths: list[Path], ours: list[Path]) -> None:
    for path in paths:
        if path.exists() and path not in ours:
            raise HemicycleError(
                f"{path.absolute()} would be replaced, but it is not as Hemicycle wrote it. "
                "Move or rename it, or choose another folder for the results."
            )


def _our_files(folder: Path) -> list[Path]:
    return [
        file
        for name, digest in _ledger(folder).items()
        if (file := folder / name).is_file() and digest in (None, checksum(file))
    ]


def _ledger(folder: Path) -> dict[str, str | None]:
    """The checksum of each file that was written there, where it is known."""
    if (folder / LEDGER).exists():
        return json.loads((folder / LEDGER).read_bytes())
    return dict.fromkeys(_stamped_files(folder))


def _stamped_files(folder: Path) -> set[str]:
    if (folder / ".kernels" / "stamp.json").exists():
        return {"report.html", "resolved-config.yaml"}
    if (folder / "stamps" / "ingest.json").exists():
        tables = {name for name in _STAMPED_TABLES.split() if (folder / f"{name}.parquet").exists()}
        csv = {f"{table}.csv" for table in tables - _STAMPED_WITHOUT_CSV}
        return {"dataset.json", *(f"{table}.parquet" for table in tables), *csv}
    if folder.name == "figures" and (folder.parent / "stamps" / "ingest.json").exists():
        return set(map(".".join, product(_STAMPED_FIGURES, ("png", "svg", "pdf", "csv"))))
    return set()
