from hemicycle.pipeline import resources as needs
from hemicycle.pipeline.ingestion import locate
from hemicycle.pipeline.stamps import present_inputs


def for_reading():
    """Memory and time for reading a source's files."""
    return needs.resources(lambda wildcards, input: reading_need(wildcards))


def reading_need(wildcards):
    located = locate(DATASETS[wildcards.dataset], PROJECT.downloads.get(wildcards.dataset))
    return needs.need_to_read(present_inputs(located))


def threads_for_ballots(wildcards):
    """For the jobs that go through all of a dataset's ballots, which every other job waits for."""
    return reading_need(wildcards).threads


def for_tables():
    """Memory and time for a job that takes its input tables whole."""
    return needs.resources(lambda wildcards, input: needs.need_for_tables(input))


def for_batch(stage):
    """Memory and time for a job that goes through a batch's windows."""
    return needs.resources(lambda wildcards, input: batch_need(wildcards, stage))


def batch_need(wildcards, stage):
    size = needs.batch_size(OUT / wildcards.dataset / "cache" / BATCHES, wildcards.batch)
    return needs.need_for_batch(size, stage, DATASETS[wildcards.dataset])


def threads_for_nulls(wildcards):
    """At most half the cores, so that two batches run side by side and none waits for the last."""
    return max(1, min(batch_need(wildcards, "nulls").threads, (workflow.cores or 1) // 2))
