from pathlib import Path

from hemicycle.pipeline.job import running
from hemicycle.loading import Results
from hemicycle.report.page import render_page
from hemicycle.storage import write_text

with running(snakemake) as job:
    datasets = [Results(Path(about).parent) for about in snakemake.input.about]
    write_text(job.output("page"), render_page(datasets))
