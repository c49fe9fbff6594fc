import shutil

from hemicycle.ownership import publishing
from hemicycle.pipeline.job import running_script
from hemicycle.provenance import REPORT
from hemicycle.report.page import render_page
from hemicycle.results import open_results

with running_script(snakemake) as folder, publishing(folder, last=REPORT) as drafts:
    datasets = [open_results(folder / name) for name in snakemake.params.datasets]
    (drafts / REPORT).write_text(render_page(datasets), encoding="utf-8")
    shutil.copy(snakemake.input.config, drafts)
