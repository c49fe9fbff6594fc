from pathlib import Path

from hemicycle.analysis.settings import Analysis
from hemicycle.analysis.stages import STAGES
from hemicycle.pipeline.batches import store_vectors
from hemicycle.pipeline.job import remove_others, running_script

with running_script(snakemake) as folder:
    settings = Analysis.model_validate(snakemake.params.settings)
    batches = store_vectors(Path(snakemake.input[0]).parent, settings, folder)
    for stage in STAGES:
        for kind in ("cache", "logs"):
            remove_others(folder.parents[2].glob(f"{kind}/{stage}/*/*"), batches)
