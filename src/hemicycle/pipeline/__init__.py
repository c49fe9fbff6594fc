"""The little that Snakemake needs besides the stages: paths, a lock, and how a job runs."""
