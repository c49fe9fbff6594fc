rule retrieve:
    """Download a dataset's files, unless it has them. `hemicycle refresh` asks for newer ones."""
    output:
        # Not the files themselves, which Snakemake would delete before a download that may fail.
        touch(cache_of("retrieve") / "done"),
    log:
        log_of("retrieve"),
    # A cluster's nodes may have no way out to the internet.
    localrule: True
    conda:
        conda_environment
    threads: 1
    resources:
        **needs.resources(need_to_read),
    params:
        # As objects, which Snakemake does not record: the address may hold a password.
        dataset=lambda wildcards: DATASETS[wildcards.dataset],
        downloads=lambda wildcards: PROJECT.downloads[wildcards.dataset],
    script:
        "../scripts/retrieve.py"


rule ingest_records:
    """Read a source into checked tables of ballots, roll calls and members."""
    input:
        source_of,
    output:
        [cache_of("ingest_records") / file for file in parquet([*RECORD_TABLES, "quality"])],
    log:
        log_of("ingest_records"),
    conda:
        conda_environment
    threads: lambda wildcards: need_to_read(wildcards).threads
    resources:
        **needs.resources(need_to_read),
    params:
        settings=settings_of(READING_SETTINGS),
        results=str(DATASET),
    script:
        "../scripts/ingest_records.py"


checkpoint build_vectors:
    """Turn the ballots into each term's vote vectors, and cut them into windows and batches."""
    input:
        made_by("ingest_records", *parquet(["votes", "rollcalls", "members", "quality"])),
    output:
        [cache_of("build_vectors") / file for file in parquet(["vectors", *VECTOR_TABLES])],
        batches=cache_of("build_vectors") / LISTING,
    log:
        log_of("build_vectors"),
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    params:
        settings=settings_of(VECTOR_SETTINGS),
    script:
        "../scripts/build_vectors.py"
