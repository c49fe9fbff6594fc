from hemicycle.pipeline.ingestion import retrieve
from hemicycle.pipeline.job import running

with running(snakemake):
    retrieve(snakemake.params.dataset, snakemake.params.downloads)
