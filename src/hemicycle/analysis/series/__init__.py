"""What windows tell in sequence."""
