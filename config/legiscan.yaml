# Floor votes of a US state's legislature. Save the CSV datasets of its sessions from
# legiscan.com/datasets (it takes a free account) in the folder below, zipped or not.
datasets:
  legislature:
    source: legiscan
    path: ../data/legiscan
