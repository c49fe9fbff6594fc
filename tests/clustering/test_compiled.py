import os
import shutil
import subprocess
import sys
from pathlib import Path

from hemicycle.bundle import PACKAGE
from hemicycle.clustering import compiled, partitions

CALLER = """
from numba import njit
from hemicycle.clustering.compiled import kernel
from toy.between import STEP

@kernel
def ours(): return STEP

@njit(cache=True)
def numbas(): return STEP
"""
REPORT = "from toy.caller import *; print(ours(), numbas(), len(ours.stats.cache_hits))"


def test_a_kernel_is_recompiled_for_just_what_it_imports_which_numba_cannot_do(tmp_path):
    def run_after(**sources):
        for name, source in sources.items():
            (tmp_path / "toy" / f"{name}.py").write_text(source)
        command = [sys.executable, "-B", "-c", REPORT]
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        printed = subprocess.check_output(command, cwd=tmp_path, env=environment)
        return [int(word) for word in printed.split()]

    (tmp_path / "toy").mkdir()
    between = "from toy import far\nSTEP = far.STEP"
    assert run_after(caller=CALLER, between=between, far="STEP = 1") == [1, 1, 0]
    assert run_after(unrelated="STEP = 3") == [1, 1, 1]
    ours, numbas, _ = run_after(far="STEP = 2")
    assert ours == 2
    assert numbas == 1, "numba now notices imports: remove _name_after_sources"


def test_the_digest_covers_how_kernels_are_compiled(tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "hemicycle", ignore=shutil.ignore_patterns("__py*"))
    (copy / "clustering" / "compiled.py").write_text("# Another way.")
    kernels = Path("clustering", "partitions.py")
    digests = {compiled._source_digest(at / kernels, at) for at in (PACKAGE, copy)}
    assert len(digests) == 2
    assert compiled._source_digest(PACKAGE / kernels, PACKAGE) in partitions.renumber.__qualname__
