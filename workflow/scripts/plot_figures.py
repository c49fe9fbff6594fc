from hemicycle.ownership import publishing
from hemicycle.pipeline.job import running_script
from hemicycle.report.figures.writing import write_figures
from hemicycle.results import open_results

with running_script(snakemake) as folder, publishing(folder) as drafts:
    write_figures(open_results(folder.parent), drafts)
