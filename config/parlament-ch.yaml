# The Swiss National Council. Save the workbook of each session's votes from parlament.ch
# in the folder below.
datasets:
  national_council:
    source: parlament-ch
    path: ../data/parlament-ch
