# Floor votes of Brazil's Chamber of Deputies.
datasets:
  camara:
    source: camara
    years: 2023-
