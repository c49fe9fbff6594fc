from hemicycle.pipeline.job import running
from hemicycle.analysis.robustness import vary_settings

with running(snakemake) as job:
    job.map_windows(lambda window: {"robustness": vary_settings(window, job.settings)})
