"""Bytes to cells: folders, archives and the formats of tables."""
