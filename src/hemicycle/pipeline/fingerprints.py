"""Fingerprints: a short digest of all that a step's results depend on, besides its input tables.

That is its settings, the source of every module that it imports, and its libraries' versions. It
is part of the path of the step's results, so after any change they are missing and are made anew,
whether or not Snakemake still has its records.
"""

import json
import sys
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from hashlib import sha256
from importlib.metadata import PackageNotFoundError, version
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from hemicycle.bundle import PACKAGE
from hemicycle.imports import follow_imports, source_of

T = TypeVar("T")

PATTERN = "[0-9a-f]{12}"
BATCH_PATTERN = rf"\w+-{PATTERN}"

_DISTRIBUTIONS = {"dateutil": "python-dateutil", "sklearn": "scikit-learn", "yaml": "pyyaml"}


def fingerprint(*facts: Any) -> str:
    return sha256(json.dumps(facts, default=str).encode()).hexdigest()[:12]


@cache
def code_fingerprint(*modules: str) -> str:
    """Of these modules and all that they import. A package stands for every file within it."""
    digest, libraries = follow_imports(chain(*map(_files_of, modules)), PACKAGE)
    return fingerprint(digest, [_version(name) for name in sorted(libraries)])


def state_of(files: Iterable[Path]) -> list[tuple]:
    """Any change shows, also a file swapped for one with the same size and an older time."""
    states = ((file, file.stat()) for file in files if file.exists())
    return [(file, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for file, stat in states]


def remembering_last(read: Callable[..., T]) -> Callable[..., T]:
    """A reader of files that gives its last result again, if the file has not changed since."""
    remembered = lru_cache(1)(lambda _state, *arguments: read(*arguments))
    return lambda file, *rest: remembered(tuple(state_of([file])), file, *rest)


def _files_of(module: str) -> list[Path]:
    (source,) = source_of(module, PACKAGE)
    files = source.parent.rglob("[!.]*.*") if source.name == "__init__.py" else [source]
    return [file for file in files if "__pycache__" not in file.parts]


@cache
def _version(library: str) -> str | None:
    try:
        standard = library in sys.stdlib_module_names
        return None if standard else version(_DISTRIBUTIONS.get(library, library))
    except PackageNotFoundError:
        return None
