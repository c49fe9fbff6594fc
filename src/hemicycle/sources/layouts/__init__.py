"""Cells to ballots: long and wide tables, side tables and the roles of columns."""
