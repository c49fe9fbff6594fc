# Sweden's Riksdag. A session is named by the year in which it opens: 2018 is 2018/19.
datasets:
  riksdag:
    source: riksdag
    years: 2018-
