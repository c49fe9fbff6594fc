# The UK House of Commons. A parliament is named by the year of its election. The files of 2019
# are reported to be missing from the site, and nothing has been added since May 2025.
datasets:
  commons:
    source: publicwhip
    years: [2015, 2017, 2024-]
