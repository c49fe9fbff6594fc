from hemicycle.pipeline.job import running
from hemicycle.analysis.robustness import compare_variants

with running(snakemake) as job:
    tables = job.read_all()
    job.write(tables | {"robustness_agreement": compare_variants(**tables)})
