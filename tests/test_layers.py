"""Imports point down, and go round in no circle."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from hemicycle.bundle import PACKAGE

# For each package, its rooms from the bottom up. Those of one text may not import each other.
LAYERS = {
    "hemicycle": [
        *("ballots bundle errors imports section threads", "storage", "tables ownership"),
        *("sources clustering simulation", "retrieval analysis", "report config summary inputs"),
        *("provenance", "results", "api pipeline", "commands", "cli", "__main__"),
    ],
    "hemicycle.sources": ["formats checks", "layouts", "publishers", "spec", "read"],
    "hemicycle.clustering": ["daa levels", "estimator"],
    "hemicycle.analysis": ["window", "term series", "stages", "in_memory"],
    "hemicycle.report": ["content", "page figures"],
}


def name_of(file):
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


FILES = {name_of(file): file for file in PACKAGE.rglob("*.py")}


def imports_of(module):
    names = set()
    for node in ast.walk(ast.parse(FILES[module].read_bytes())):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            inner = {f"{node.module}.{alias.name}" for alias in node.names}
            names |= inner & FILES.keys() or {node.module}
    return names


IMPORTS = {module: imports_of(module) for module in FILES}


@pytest.mark.parametrize("package", LAYERS)
def test_a_room_imports_only_those_below(package):
    floor = {room: at for at, rooms in enumerate(LAYERS[package]) for room in rooms.split()}

    def room(module):
        return module.removeprefix(f"{package}.").partition(".")[0]

    assert all(f"{package}.{name}" in FILES for name in floor)
    upward = [
        (module, imported)
        for module, imports in IMPORTS.items()
        for imported in imports
        if all(
            name.startswith(f"{package}.") and room(name) in floor for name in (module, imported)
        )
        and room(imported) != room(module)
        and floor[room(imported)] >= floor[room(module)]
    ]
    assert upward == []


def test_every_top_module_has_its_layer():
    rooms = {module.split(".")[1] for module in FILES if "." in module}
    assert rooms == set(" ".join(LAYERS["hemicycle"]).split())


def test_no_imports_go_in_a_circle():
    graph = {module: imports & FILES.keys() for module, imports in IMPORTS.items()}
    assert set(TopologicalSorter(graph).static_order()) == FILES.keys()


def test_only_the_launcher_imports_snakemake():
    users = {m for m, names in IMPORTS.items() if any(n.startswith("snakemake") for n in names)}
    assert users == {"hemicycle.pipeline.launch"}


def test_no_private_module_of_a_library_is_imported():
    names = {name for imports in IMPORTS.values() for name in imports} - {"__future__"}
    assert [name for name in names - FILES.keys() if "._" in f".{name}"] == []


@pytest.mark.parametrize("module", ["hemicycle.cli", "hemicycle.pipeline.launch"])
def test_starting_up_imports_nothing_heavy(module):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "numba", "sklearn"} & set(loaded)
