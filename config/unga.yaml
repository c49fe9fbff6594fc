# The UN General Assembly until 2019, a session at a time. Save the tables un_votes
# and un_roll_calls of the R package unvotes as CSV in the folder below.
datasets:
  unga:
    source: unga
    path: ../data/unga
