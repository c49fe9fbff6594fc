# The US Congress. Leave out `chamber` for both in one dataset, or `congresses` for all since 1789.
datasets:
  senate:
    source: voteview
    title: US Senate
    chamber: Senate
    congresses: 115-
  house:
    source: voteview
    title: US House of Representatives
    chamber: House
    congresses: 115-
