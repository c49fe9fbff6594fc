from hemicycle.pipeline.job import running
from hemicycle.analysis.nulls import draw_nulls

with running(snakemake) as job:
    job.map_windows(lambda window: {"nulls": draw_nulls(window, job.settings, job.threads)})
