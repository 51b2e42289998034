"""The checks of one request and of its answer."""
