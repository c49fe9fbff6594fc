from pathlib import Path

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stages import STAGES
from hemicycle.pipeline.batches import store_vectors
from hemicycle.pipeline.job import remove_others, running
from hemicycle.threads import limit_arrow

with running(snakemake) as folder:
    limit_arrow(snakemake.threads)
    settings = Analysis.model_validate(snakemake.params.settings)
    batches = store_vectors(Path(snakemake.input[0]).parent, settings, folder)
    for stage in STAGES:
        for kind in ("cache", "logs"):
            remove_others(folder.parents[2].glob(f"{kind}/{stage}/*/*"), batches)
