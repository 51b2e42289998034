"""`try --locate`: naming the function of a Python app that loses a value."""
