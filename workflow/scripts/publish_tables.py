import json
from pathlib import Path

from hemicycle.analysis.stages import RECORD_TABLES
from hemicycle.pipeline.job import running
from hemicycle.pipeline.stage_job import gather
from hemicycle.results import Results
from hemicycle.threads import limit_arrow

with running(snakemake) as folder:
    limit_arrow(snakemake.threads)
    files = dict(snakemake.input.items())
    (listing,), (about,) = files.pop("batches"), files.pop("about")
    tables = {
        name: Path(paths[0]) if name in RECORD_TABLES else gather(paths, Path(listing).parent)
        for name, paths in files.items()
    }
    Results(tables, json.loads(Path(about).read_bytes())).save(folder)
