from hemicycle.pipeline.job import running
from hemicycle.analysis.blocs.history import trace_history

with running(snakemake) as job:
    job.write(
        trace_history(**job.read_all(), settings=job.settings.blocs, window=job.settings.window)
    )
