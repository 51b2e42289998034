"""Reducing a run to a baseline, and comparing two of them."""
