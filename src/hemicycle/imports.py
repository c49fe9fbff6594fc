"""What code depends on, read from its source without running it. Caches are keyed by this."""

import re
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from pathlib import Path

# Parsing every module would take a third of a second at each start.
_IMPORT = re.compile(r"(?m)^ *(?:import ([\w.]+)|from ([\w.]+) import (\([^)]*\)|.*))")


def follow_imports(files: Iterable[Path], package: Path) -> tuple[str, set[str]]:
    """A digest of these files and of all that they import from `package`, however indirectly;
    and the names of the libraries that they import from elsewhere."""
    found, libraries = list(dict.fromkeys(files)), set()
    for file in found:
        for module in _imports(file):
            if (top := module.partition(".")[0]) == package.name:
                found += [source for source in source_of(module, package) if source not in found]
            else:
                libraries.add(top)
    return sha256(b"".join(map(_digest, sorted(found)))).hexdigest(), libraries


def source_of(module: str, package: Path) -> list[Path]:
    """Its file, or none if there is no such module."""
    path = package.parent.joinpath(*module.split("."))
    return [file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()]


@cache
def _digest(file: Path) -> bytes:
    return sha256(file.read_bytes()).digest()


@cache
def _imports(file: Path) -> list[str]:
    """The modules that a file names, and what it takes from them, which may be modules too."""
    modules = []
    source = file.read_text("utf-8") if file.suffix == ".py" else ""
    for whole, origin, names in _IMPORT.findall(source):
        modules += [whole or origin, *(f"{origin}.{name}" for name in re.findall(r"\w+", names))]
    return modules
