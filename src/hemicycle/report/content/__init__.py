"""What is said of a chamber, which the page and the figures both draw on."""
