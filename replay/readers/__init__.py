"""Traffic that anyone recorded, read as exchanges."""
