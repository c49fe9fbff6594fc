from hemicycle.analysis.ensembles import analyse_with_daa
from hemicycle.analysis.neighbourhood import lay_out_graph
from hemicycle.pipeline.job import running
from hemicycle.pipeline.supervision import do_without_matplotlib

do_without_matplotlib()
with running(snakemake) as job:
    job.map_windows(
        lambda window, matrix: (
            analyse_with_daa(window, matrix, job.settings) | lay_out_graph(matrix, job.settings.daa)
        )
    )
