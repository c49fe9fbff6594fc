# A rule for each stage that hemicycle.analysis declares: dissimilarities, the DAA and K-means side
# by side, complexity, smoothing, blocs and the rest. A job takes a batch of windows, a batch of
# terms, or the whole dataset. docs/contributing.md draws the graph.
#
# They are `run` rules because the default profile then keeps their jobs in Snakemake's process, as
# threads. In processes of their own, importing the libraries would take longer than the work.
for stage in STAGES.values():
    batch = "" if stage.scope == Scope.DATASET else "{batch}"

    rule:
        name:
            stage.name
        input:
            unpack(tables_read_by(stage)),
            batches=vectors_for(stage),
        output:
            [cache_of(stage.name) / batch / file for file in parquet(stage.writes)],
        log:
            log_of(stage.name, batch or "job"),
        threads: threads_of(stage)
        resources:
            **needs.resources(need_of(stage)),
        params:
            stage=stage.name,
            settings=settings_of(stage.settings),
        run:
            compute(Job(input, output, params, wildcards, log, threads))
