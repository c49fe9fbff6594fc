from hemicycle.analysis.ensembles import analyse_with_daa
from hemicycle.analysis.neighbourhood import lay_out_graph
from hemicycle.pipeline.job import running
from hemicycle.pipeline.supervision import skip_optional_imports

skip_optional_imports()
with running(snakemake) as job:
    job.map_windows(
        lambda window, matrix: (
            analyse_with_daa(window, matrix, job.settings) | lay_out_graph(matrix, job.settings.daa)
        )
    )
