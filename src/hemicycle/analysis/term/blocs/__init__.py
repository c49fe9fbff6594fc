"""Who votes with whom: each window's blocs, and what becomes of them over time."""
