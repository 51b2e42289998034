"""`guard`: keeping what a model issues, and putting it back into a request that lost it."""
