from hemicycle.pipeline.ingestion import retrieve
from hemicycle.pipeline.job import running_script

with running_script(snakemake):
    retrieve(snakemake.params.dataset, snakemake.params.downloads)
