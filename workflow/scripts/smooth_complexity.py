from hemicycle.pipeline.job import running
from hemicycle.analysis.series import average_terms, smooth_complexity

with running(snakemake) as job:
    complexity = smooth_complexity(job.read("complexity"), job.settings.smoothing)
    job.write({"complexity": complexity, "terms": average_terms(complexity, job.settings.window)})
