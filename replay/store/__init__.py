"""Files out: cassettes, baselines and the last run."""
