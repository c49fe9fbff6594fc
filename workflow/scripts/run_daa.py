from hemicycle.pipeline.job import running
from hemicycle.analysis.ensembles import analyse_with_daa
from hemicycle.analysis.neighbourhood import lay_out_graph
from hemicycle.pipeline.matrices import read_windows, write_matrices
from hemicycle.pipeline.supervision import skip_optional_imports

skip_optional_imports()
with running(snakemake) as job:
    metric = job.settings.dissimilarity
    windows = read_windows(job.input("vectors"))
    matrices = ((window.window_id, window.dissimilarities(metric)) for window in windows)
    write_matrices(matrices, job.output("matrices"))
    job.map_windows(
        lambda window, matrix: (
            analyse_with_daa(window, matrix, job.settings) | lay_out_graph(matrix, job.settings.daa)
        ),
        job.output("matrices"),
    )
