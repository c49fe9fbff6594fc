import json
from pathlib import Path

from hemicycle.analysis.stages import RECORD_TABLES
from hemicycle.ownership import withdraw
from hemicycle.pipeline.job import running_script
from hemicycle.pipeline.stage_job import gather
from hemicycle.results import Results

with running_script(snakemake) as folder:
    files = {name: paths for name, paths in snakemake.input.items() if name != "records"}
    (listing,), (about,) = files.pop("batches"), files.pop("about")
    tables = {
        name: Path(paths[0]) if name in RECORD_TABLES else gather(paths, Path(listing).parent)
        for name, paths in files.items()
    }
    Results(tables, json.loads(Path(about).read_bytes())).save(folder)
    withdraw(folder / "figures")  # They show the old tables, and drawing new ones may fail.
