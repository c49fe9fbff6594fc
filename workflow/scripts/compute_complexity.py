from hemicycle.pipeline.job import running
from hemicycle.analysis.series import compare_by_term, tabulate_complexity
from hemicycle.analysis.yardsticks import correlate_yardsticks

with running(snakemake) as job:
    tables = job.read_all()
    windows = tables["windows"]
    tables["comparison_by_term"] = compare_by_term(tables["comparison"], windows)
    tables["complexity"] = tabulate_complexity(
        windows, tables["scores"], tables["stability"], tables.get("nulls")
    )
    tables["correlations"] = correlate_yardsticks(tables["yardsticks"], tables["complexity"])
    job.write(tables)
