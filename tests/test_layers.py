import re
import subprocess
import sys

import pytest

from hemicycle.bundle import PACKAGE

BASE = {"ballots", "bundle", "errors", "section", "storage", "tables", "threads"}
MAY_IMPORT = {
    "clustering": BASE,
    "sources": BASE,
    "analysis": BASE | {"clustering"},
    "report": BASE | {"clustering", "analysis", "loading"},
}


def imports_in(folder, pattern):
    texts = (file.read_text("utf-8") for file in folder.rglob("*.py"))
    return {
        name for text in texts for name in re.findall(rf"(?m)^ *(?:from|import) {pattern}", text)
    }


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below(layer):
    found = imports_in(PACKAGE / layer, r"hemicycle\.(\w+)")
    assert found
    assert found <= MAY_IMPORT[layer] | {layer}


def test_the_library_does_not_import_snakemake():
    assert "snakemake" not in imports_in(PACKAGE, r"(\w+)")


@pytest.mark.parametrize("module", ["hemicycle.cli", "hemicycle.pipeline.launch"])
def test_starting_up_imports_nothing_heavy(module):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "numba", "sklearn"} & set(loaded)
