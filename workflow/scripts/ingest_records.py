from pathlib import Path

from hemicycle.config import Dataset
from hemicycle.pipeline.ingestion import ingest
from hemicycle.pipeline.job import running_script
from hemicycle.retrieval.folder import Downloads
from hemicycle.storage import draft_for

with running_script(snakemake) as folder:
    dataset = Dataset.model_validate(snakemake.params.settings)
    ingest(dataset, Downloads.of(Path(snakemake.params.results)), drafts := draft_for(folder))
    for draft in drafts.iterdir():
        draft.replace(folder / draft.name)
    drafts.rmdir()
