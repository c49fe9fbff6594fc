FAMILY_TABLES = ("scores", "depths", "families", "runs", "comparison")
GRAPH_TABLES = ("graph_members", "graph_edges")


rule compile_kernels:
    """Fill numba's cache once, while the input is read, and not in every job at the same time."""
    input:
        stamp=KERNELS.with_name("stamp.json"),
    output:
        touch(KERNELS),
    log:
        KERNELS.with_name("compile_kernels.log"),
    conda:
        conda_environment
    threads: 1
    resources:
        **for_tables(),
    script:
        "../scripts/compile_kernels.py"


rule run_daa:
    """Compare each window's members, and find their graph and solution family."""
    input:
        vectors=VECTORS,
        kernels=KERNELS,
        stamp=stamp("daa"),
    output:
        **of_batch("daa", *FAMILY_TABLES, "window_members"),
        **of_batch("graphs", *GRAPH_TABLES),
        matrices=MATRICES,
    log:
        LOGS / "run_daa" / "{batch}.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_batch("daa"),
    script:
        "../scripts/run_daa.py"


rule run_kmeans:
    """Compute each window's baselines: its K-means family, and the familiar yardsticks."""
    input:
        vectors=VECTORS,
        kernels=KERNELS,
        stamp=stamp("kmeans"),
    output:
        **of_batch("kmeans", *FAMILY_TABLES),
        **of_batch("cohesion", "cohesion", "yardsticks"),
    log:
        LOGS / "run_kmeans" / "{batch}.log",
    conda:
        conda_environment
    threads: 1
    resources:
        **for_batch("kmeans"),
    script:
        "../scripts/run_kmeans.py"


rule draw_nulls:
    """Run the DAA on shuffled ballots."""
    input:
        vectors=VECTORS,
        kernels=KERNELS,
        stamp=stamp("nulls"),
    output:
        **of_batch("nulls", "nulls"),
    log:
        LOGS / "draw_nulls" / "{batch}.log",
    conda:
        conda_environment
    threads: threads_for_nulls
    resources:
        **for_batch("nulls"),
    script:
        "../scripts/draw_nulls.py"
