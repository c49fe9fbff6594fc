from hemicycle.pipeline.project import RESOLVED_CONFIG
from hemicycle.report import FIGURES


rule plot_figures:
    """Draw the figures for print, each with its numbers."""
    input:
        lambda wildcards: tables_of(wildcards.dataset, optional=False),
        about=DATASET / "dataset.json",
        stamp=stamp("report"),
    output:
        [
            report(
                DATASET / "figures" / f"{figure}.{form}",
                caption=f"../report/{figure}.rst",
                category="{dataset}",
                labels={"figure": figure, "format": form.upper()},
            )
            for figure in FIGURES
            for form in ("png", "svg", "pdf", "csv")
        ],
    log:
        LOGS / "plot_figures.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    script:
        "../scripts/plot_figures.py"


rule write_report:
    """Write one page about all datasets."""
    input:
        [path for name in DATASETS for path in tables_of(name)],
        about=[OUT / name / "dataset.json" for name in DATASETS],
        # It changes when a dataset is taken out, which no other input would show.
        config=OUT / RESOLVED_CONFIG,
    output:
        page=report(OUT / "report.html", caption="../report/page.rst", category="Report"),
    log:
        OUT / ".logs" / "write_report.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    script:
        "../scripts/write_report.py"
