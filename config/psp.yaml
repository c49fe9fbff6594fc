# The Czech Chamber of Deputies. A term is named by the year of its election, from 1993.
datasets:
  czech_chamber:
    source: psp
    years: 2017-
