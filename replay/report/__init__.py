"""Reports, one format a file, all drawn from the same results."""
