from concurrent.futures import ThreadPoolExecutor

from hemicycle.pipeline.job import running
from hemicycle.pipeline.ingestion import ingest
from hemicycle.pipeline.provenance import list_inputs
from hemicycle.retrieval.folder import Downloads
from hemicycle.storage import draft_for

with running(snakemake) as job:
    downloads = Downloads.of(job.input("stamp").parents[1])
    drafts = draft_for(job.output("votes"))
    write_tables = ingest(job.dataset, downloads)
    with ThreadPoolExecutor(job.threads) as pool:  # Checksums take as long as the writing.
        written = pool.submit(write_tables, drafts)
        inputs = pool.submit(list_inputs, job.dataset, downloads)
    written.result()
    job.write({"inputs": inputs.result()})
    for draft in list(drafts.iterdir()):
        draft.replace(job.output(draft.stem))
    drafts.rmdir()
