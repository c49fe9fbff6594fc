from pathlib import Path

from hemicycle.config import Dataset
from hemicycle.ownership import publishing
from hemicycle.pipeline.ingestion import ingest
from hemicycle.pipeline.job import running_script
from hemicycle.retrieval.folder import Downloads

with running_script(snakemake) as folder, publishing(folder) as drafts:
    dataset = Dataset.model_validate(snakemake.params.settings)
    ingest(dataset, Downloads.of(Path(snakemake.params.results)), drafts)
