from typing import TYPE_CHECKING

from hemicycle.pipeline.job import running
from hemicycle.analysis.blocs.finding import find_blocs
from hemicycle.analysis.complexity import restore_family
from hemicycle.analysis.cores import find_cores
from hemicycle.analysis.vectors import Window
from hemicycle.pipeline.supervision import skip_optional_imports
from hemicycle.tables import by_window

if TYPE_CHECKING:
    import pandas as pd
    from numpy.typing import NDArray

skip_optional_imports()
with running(snakemake) as job:
    families_of, runs_of = by_window(job.read("families")), by_window(job.read("runs"))

    def analyse(window: Window, matrix: "NDArray") -> "dict[str, pd.DataFrame]":
        stored = families_of(window.window_id), runs_of(window.window_id)
        tables = find_blocs(window, matrix, restore_family(*stored, len(matrix)), job.settings)
        blocs = tables["window_blocs"]["bloc"].to_numpy()
        return tables | find_cores(window, blocs, job.settings.levels)

    job.map_windows(analyse, job.input("matrices"))
