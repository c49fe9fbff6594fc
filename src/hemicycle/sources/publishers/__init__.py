"""What is particular to each publisher."""
