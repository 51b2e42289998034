"""Reading a log of any size, a few records at a time."""
