"""Blocs and wings in a matrix of ballots, and how they change. No party label is read here."""
