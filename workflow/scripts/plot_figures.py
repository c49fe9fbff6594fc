from hemicycle.pipeline.job import running
from hemicycle.loading import Results
from hemicycle.report.figures.writing import write_figures

with running(snakemake) as job:
    dataset = job.input("about").parent
    write_figures(Results(dataset), dataset / "figures")
