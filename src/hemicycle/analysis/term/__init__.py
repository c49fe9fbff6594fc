"""What a term's ballots tell together."""
