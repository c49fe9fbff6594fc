CORE_TABLES = ("cores", "core_members", "tree_splits")


rule find_blocs:
    """Choose each window's blocs, measure how stable they are, and find the cores beside them."""
    input:
        **of_batch("daa", "families", "runs"),
        vectors=VECTORS,
        matrices=MATRICES,
        stamp=stamp("blocs"),
    output:
        **of_batch("blocs", "window_blocs", "stability", "window_divides"),
        **of_batch("levels", *CORE_TABLES),
    log:
        LOGS / "find_blocs" / "{batch}.log",
    # Kept for last, when these short jobs can fill the cores that longer ones leave.
    priority: -1
    conda:
        conda_environment
    threads: 1
    resources:
        **for_batch("blocs"),
    script:
        "../scripts/find_blocs.py"


rule trace_blocs:
    """Follow blocs through time: who moves, what divides them and when things change."""
    input:
        windows=CACHE / "windows.parquet",
        window_blocs=of_all_batches("window_blocs", "blocs"),
        window_divides=of_all_batches("window_divides", "blocs"),
        complexity=of_all_batches("scores", "daa"),
        members=DATASET / "members.parquet",
        rollcalls=DATASET / "rollcalls.parquet",
        stamp=stamp("blocs"),
    output:
        published("blocs", "bloc_summary", "bloc_parties", "bloc_flows"),
        published("movers", "divides", "changes"),
    log:
        LOGS / "trace_blocs.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    script:
        "../scripts/trace_blocs.py"


rule gather_cores:
    """List every window's cores."""
    input:
        **{table: of_all_batches(table, "levels") for table in CORE_TABLES},
        batches=CACHE / BATCHES,
    output:
        published(*CORE_TABLES),
    log:
        LOGS / "gather_cores.log",
    # Only the page waits for it, so it can run beside the figures.
    priority: -2
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    script:
        "../scripts/gather_tables.py"
