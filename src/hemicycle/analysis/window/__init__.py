"""What one window tells."""
