"""What the workflow's rules share: their settings, their files and how a job runs."""

import gc

# Short jobs are mostly imports, which make many objects and no garbage. Scripts therefore import
# this package first. The Python API never does, so a user's own process is left as it is.
gc.set_threshold(100_000)
