"""Rubchinsky's divisive-agglomerative algorithm, from the graph to an ensemble of runs."""
