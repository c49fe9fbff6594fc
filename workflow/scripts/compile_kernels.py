from hemicycle.pipeline.job import running
from hemicycle.pipeline.supervision import skip_optional_imports
from hemicycle.pipeline.warming import compile_kernels

skip_optional_imports()
with running(snakemake):
    compile_kernels()
