"""Fingerprints: a short digest of all that a step's results depend on, besides its input tables.

That is its settings, the source of every module that it imports, and its libraries' versions. It
is part of the path of the step's results, so after any change they are missing and are made anew,
whether or not Snakemake still has its records.
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from hemicycle.bundle import PACKAGE

PATTERN = "[0-9a-f]{12}"
BATCH_PATTERN = rf"\w+-{PATTERN}"

# Parsing every module would take a third of a second at each start. The formatter keeps them so.
_IMPORT = re.compile(r"(?m)^ *(?:import ([\w.]+)|from ([\w.]+) import (\([^)]*\)|.*))")
_DISTRIBUTIONS = {"dateutil": "python-dateutil", "sklearn": "scikit-learn", "yaml": "pyyaml"}


def fingerprint(*facts: Any) -> str:
    return sha256(json.dumps(facts, default=str).encode()).hexdigest()[:12]


@cache
def code_fingerprint(*modules: str) -> str:
    """Of these modules and all that they import. A package stands for every file within it."""
    files = [file for module in modules for file in _files_of(module)]
    libraries: set[str] = set()
    for file in files:
        for module in _imports(file):
            if module.startswith("hemicycle."):
                files += [found for found in _source_of(module) if found not in files]
            else:
                libraries.add(module.partition(".")[0])
    sources = [sha256(file.read_bytes()).hexdigest() for file in sorted(set(files))]
    return fingerprint(sources, [_version(name) for name in sorted(libraries)])


def state_of(files: Iterable[Path]) -> list[tuple]:
    """Any change shows, also a file swapped for one with the same size and an older time."""
    states = ((file, file.stat()) for file in files if file.exists())
    return [(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file, stat in states]


def _path_of(module: str) -> Path:
    return PACKAGE.joinpath(*module.split(".")[1:])


def _source_of(module: str) -> list[Path]:
    path = _path_of(module)
    return [file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()]


def _files_of(module: str) -> Iterator[Path]:
    yield from _source_of(module)
    for file in _path_of(module).rglob("[!.]*.*"):
        if "__pycache__" not in file.parts:
            yield file


@cache
def _imports(file: Path) -> list[str]:
    """The modules that a file names, and what it takes from them, which may be modules too."""
    modules = []
    source = file.read_text("utf-8") if file.suffix == ".py" else ""
    for whole, origin, names in _IMPORT.findall(source):
        modules += [whole or origin, *(f"{origin}.{name}" for name in re.findall(r"\w+", names))]
    return modules


@cache
def _version(library: str) -> str | None:
    try:
        standard = library in sys.stdlib_module_names
        return None if standard else version(_DISTRIBUTIONS.get(library, library))
    except PackageNotFoundError:
        return None
