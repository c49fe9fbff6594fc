rule gather_nulls:
    """List every null draw."""
    input:
        nulls=of_all_batches("nulls", "nulls"),
        batches=CACHE / BATCHES,
    output:
        published("nulls"),
    log:
        LOGS / "gather_nulls.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    script:
        "../scripts/gather_tables.py"


rule compute_complexity:
    """Gather both methods' families into one series, and set the yardsticks beside it."""
    input:
        **{table: of_all_batches(table, "graphs") for table in GRAPH_TABLES},
        windows=CACHE / "windows.parquet",
        scores=of_all_batches("scores", "daa", "kmeans"),
        depths=of_all_batches("depths", "daa", "kmeans"),
        families=of_all_batches("families", "daa", "kmeans"),
        comparison=of_all_batches("comparison", "daa", "kmeans"),
        window_members=of_all_batches("window_members", "daa"),
        cohesion=of_all_batches("cohesion", "cohesion"),
        yardsticks=of_all_batches("yardsticks", "cohesion"),
        stability=of_all_batches("stability", "blocs"),
        nulls=null_draws,
        stamp=stamp("nulls"),
    output:
        published("depths", "families", "window_members", "comparison", "comparison_by_term"),
        published("cohesion", "yardsticks", "correlations"),
        [DATASET / f"{table}.parquet" for table in GRAPH_TABLES],
        CACHE / "complexity.parquet",
    log:
        LOGS / "compute_complexity.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    script:
        "../scripts/compute_complexity.py"


rule smooth_complexity:
    """Smooth the series within each term, and average it."""
    input:
        complexity=CACHE / "complexity.parquet",
        stamp=stamp("smoothing"),
    output:
        published("complexity", "terms"),
    log:
        LOGS / "smooth_complexity.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    script:
        "../scripts/smooth_complexity.py"
