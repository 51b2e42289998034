"""Baselines: the outline of an accepted run, and how a later run drifts from it."""
