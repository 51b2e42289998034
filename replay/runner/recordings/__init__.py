"""Playing recorded traffic as if it were a scenario."""
