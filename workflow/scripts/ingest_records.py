from pathlib import Path

from hemicycle.config import Dataset
from hemicycle.pipeline.ingestion import ingest
from hemicycle.pipeline.job import running
from hemicycle.retrieval.folder import Downloads
from hemicycle.storage import draft_for
from hemicycle.threads import limit_arrow

with running(snakemake) as folder:
    limit_arrow(snakemake.threads)
    dataset = Dataset.model_validate(snakemake.params.settings)
    ingest(dataset, Downloads.of(Path(snakemake.params.results)), drafts := draft_for(folder))
    for draft in drafts.iterdir():
        draft.replace(folder / draft.name)
    drafts.rmdir()
