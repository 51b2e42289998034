"""Token counts for each turn, and their sums for each model."""
