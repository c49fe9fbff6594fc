RECORD_TABLES = ("votes", "rollcalls", "members", "inputs")


rule ingest_records:
    """Read a source into the tables of ballots, roll calls and members."""
    input:
        source=input_file,
        stamp=stamp("ingest"),
    output:
        **records(*RECORD_TABLES, "quality"),
    log:
        LOGS / "ingest_records.log",
    conda:
        conda_environment
    threads: threads_for_ballots
    resources:
        **for_reading(),
    script:
        "../scripts/ingest_records.py"


rule publish_records:
    """Put the tables in place. As a step of its own, a failed reading leaves the last good ones."""
    input:
        **records(*RECORD_TABLES),
    output:
        **{table: DATASET / f"{table}.parquet" for table in RECORD_TABLES},
    log:
        LOGS / "publish_records.log",
    localrule: True
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    script:
        "../scripts/publish_records.py"


rule describe_dataset:
    """Record the settings and versions, and count all that was left out."""
    input:
        **records("quality"),
        windows=CACHE / "windows.parquet",
        exclusions=CACHE / "exclusions.parquet",
        stamp=stamp("report"),
    output:
        published("quality", "windows"),
        about=DATASET / "dataset.json",
    log:
        LOGS / "describe_dataset.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    script:
        "../scripts/describe_dataset.py"
