from pathlib import Path

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stages import STAGES
from hemicycle.pipeline.job import running
from hemicycle.pipeline.stage_job import run_stage
from hemicycle.threads import limit_arrow

with running(snakemake) as folder:
    limit_arrow(snakemake.threads)
    files = {name: paths for name, paths in snakemake.input.items() if paths}
    (listing,) = files.pop("batches")
    settings = Analysis.model_validate(snakemake.params.settings)
    stage = STAGES[snakemake.params.stage]
    run_stage(stage, settings, files, Path(listing).parent, folder, snakemake.threads)
