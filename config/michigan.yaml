# A long table and two side tables, here Michigan's from LegiScan, described to the general reader.
# `source: legiscan` reads such files with no further settings.
datasets:
  michigan:
    title: Michigan Legislature
    credit: LegiScan, under CC BY 4.0
    path: ../data/legiscan-michigan
    files: votes.csv
    columns: {rollcall: roll_call_id, member: people_id, vote: vote_desc}
    members:
      files: people.csv
    rollcalls:
      files: rollcalls.csv
      columns:
        absent_total: [nv, absent]
    window:
      length: 3 months
