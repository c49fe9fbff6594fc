from pathlib import Path

import yaml

from hemicycle.pipeline.job import running
from hemicycle.storage import write_json, write_text

with running(snakemake):
    path, content = Path(snakemake.output[0]), snakemake.params.content
    if path.suffix == ".json":
        write_json(path, content)
    else:
        write_text(path, yaml.safe_dump(content, sort_keys=False, allow_unicode=True))
