import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pandas as pd

from hemicycle.bundle import PACKAGE, ROOT


def test_the_wheel_runs_outside_the_checkout_where_paths_have_spaces(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    folder = tmp_path / "my study"
    environment = folder / "my environment"
    venv.create(environment, symlinks=True)
    python = environment / "bin" / "python"
    # Dependencies are borrowed, not fetched. A path in a .pth file does not bring the checkout.
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": environment}))
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    subprocess.check_call(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT
    )
    (wheel,) = tmp_path.glob("*.whl")
    subprocess.check_call(
        [python, "-m", "pip", "install", "--no-deps", "--no-index", "--ignore-installed", wheel]
    )

    where = "from hemicycle.bundle import ROOT; print(ROOT, end='')"
    assert Path(subprocess.check_output([python, "-c", where], text=True)).is_relative_to(packages)
    # Compiling the same kernels again would take a minute. Numba checks that they fit the source.
    for compiled in PACKAGE.rglob("*.nb[ic]"):
        shutil.copy(compiled, packages / compiled.relative_to(PACKAGE.parent))
    settings = ["--set=end=2005-04-30", "--set=nulls.n_draws=1", "--set=standardised.n_draws=4"]
    hemicycle = environment / "bin" / "hemicycle"
    subprocess.check_call([hemicycle, "run", "--out", "my results", *settings], cwd=folder)

    assert "109th US Senate" in (folder / "my results" / "report.html").read_text("utf-8")
    complexity = pd.read_csv(folder / "my results" / "senate109" / "complexity.csv")
    assert complexity["complexity"].count() == 4


def test_snakemake_still_needs_its_interpreter_quoted(tmp_path):
    """When this fails, remove the workaround from workflow/rules/common.smk."""
    (tmp_path / "Snakefile").write_text(
        f'import sys\nsys.executable = "{tmp_path}/my python"\n'
        'rule one:\n  output: touch("done")\n  script: "one.py"\n'
    )
    (tmp_path / "one.py").touch()
    (tmp_path / "my python").write_text("#!/bin/sh\n")
    (tmp_path / "my python").chmod(0o755)
    command = [sys.executable, "-m", "snakemake", "--cores=1"]
    done = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True)
    assert f"{tmp_path}/my: No such file" in done.stderr
