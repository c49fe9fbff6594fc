checkpoint build_vectors:
    """Cut the ballots into windows, and write their vote vectors in batches of a year."""
    input:
        votes=DATASET / "votes.parquet",
        rollcalls=DATASET / "rollcalls.parquet",
        stamp=stamp("vectors"),
    output:
        # The batches are not listed, as Snakemake would delete them first. They are updated in
        # place, so one whose votes are the same keeps its time, and so its results.
        batches=CACHE / BATCHES,
        windows=CACHE / "windows.parquet",
        exclusions=CACHE / "exclusions.parquet",
    log:
        LOGS / "build_vectors.log",
    conda:
        conda_environment
    threads: threads_for_ballots
    resources:
        **for_tables(),
    params:
        digests=WINDOW_DIGESTS,
    script:
        "../scripts/build_vectors.py"
