from hemicycle.pipeline.job import running
from hemicycle.analysis.batches import WindowLedger
from hemicycle.pipeline.batching import BatchWriter
from hemicycle.storage import write_json

with running(snakemake) as job:
    cache = job.output("batches").parent
    ledger = WindowLedger(job.read("rollcalls"), job.settings.window)
    writer = BatchWriter(ledger, job.input("votes"), cache / "vectors")
    writer.write(job.progress(ledger.batches, "batches"))
    job.write({"windows": ledger.table(), "exclusions": ledger.exclusions()})
    writer.remove_others()
    write_json(cache / snakemake.params.digests, writer.digests())
    sizes = {batch: size._asdict() for batch, size in sorted(writer.sizes.items())}
    write_json(job.output("batches"), sizes)
