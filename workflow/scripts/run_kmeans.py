from hemicycle.pipeline.job import running
from hemicycle.analysis.baseline import analyse_with_kmeans
from hemicycle.analysis.yardsticks import measure_cohesion

with running(snakemake) as job:
    job.map_windows(
        lambda window: analyse_with_kmeans(window, job.settings) | measure_cohesion(window)
    )
