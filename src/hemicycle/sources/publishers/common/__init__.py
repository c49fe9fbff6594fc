"""What the publishers' modules are built from."""
