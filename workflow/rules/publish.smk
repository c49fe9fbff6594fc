rule describe_dataset:
    """Record a dataset's settings and versions. Whatever changes, this does too."""
    output:
        cache_of("describe_dataset") / ABOUT,
    log:
        log_of("describe_dataset"),
    localrule: True
    params:
        content=lambda w: describe_dataset(w.dataset, DATASETS[w.dataset], RESOLVED_CONFIG),
    run:
        record(Job(input, output, params, wildcards, log, threads))


rule record_config:
    """Record the whole config, without its secrets."""
    output:
        PROJECT.config_cache.with_name("{fingerprint}") / RESOLVED_CONFIG,
    log:
        OUT / ".logs" / "record_config" / "{fingerprint}" / "job.log",
    localrule: True
    params:
        content=lambda wildcards: PROJECT.shown_config(),
    run:
        record(Job(input, output, params, wildcards, log, threads))


# What users open is marked `update`. Snakemake would otherwise delete it before its job starts.
rule publish_tables:
    """Put all tables in place at once, so that a run that fails leaves the last one's whole."""
    input:
        unpack(public_tables_of),
        batches=made_by("build_vectors", LISTING),
        about=made_by("describe_dataset", ABOUT),
        records=lambda w: lost_records(PROJECT.cache(w.dataset, "describe_dataset") / ABOUT),
    output:
        [update(DATASET / file) for file in published_files(tables_of_every_dataset())],
    log:
        DATASET / "logs" / "publish_tables.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    params:
        # For a run that asks for one table, and so does not look into the cache.
        fingerprint=lambda wildcards: PROJECT.cache(wildcards.dataset, "describe_dataset").name,
    script:
        "../scripts/publish_tables.py"


rule plot_figures:
    """Draw the figures for print, each with its numbers."""
    input:
        list(map(str, rules.publish_tables.output)),
    output:
        [
            report(
                update(DATASET / file),
                caption="../report/figure.rst",
                category="{dataset}",
                labels={
                    "figure": Path(file).stem,
                    "shows": FIGURES[Path(file).stem],
                    "file": file,
                },
            )
            for file in figure_files()
        ],
    log:
        DATASET / "logs" / "plot_figures.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    script:
        "../scripts/plot_figures.py"


rule write_report:
    """Write one page about all datasets, and beside it the config that repeats the run."""
    input:
        expand(list(map(str, rules.publish_tables.output)), dataset=DATASETS),
        config=PROJECT.config_cache / RESOLVED_CONFIG,
    output:
        report(update(OUT / REPORT), caption="../report/page.rst", category="Report"),
        update(OUT / RESOLVED_CONFIG),
    log:
        OUT / ".logs" / "write_report.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    params:
        datasets=list(DATASETS),
        fingerprint=PROJECT.config_cache.name,
    script:
        "../scripts/write_report.py"
