from hemicycle.ownership import publishing
from hemicycle.pipeline.job import running
from hemicycle.report.figures.writing import write_figures
from hemicycle.results import open_results
from hemicycle.threads import limit_arrow

with running(snakemake) as folder, publishing(folder) as drafts:
    limit_arrow(snakemake.threads)
    write_figures(open_results(folder.parent), drafts)
