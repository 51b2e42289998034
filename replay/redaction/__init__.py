"""Finding credentials, and masking them in whatever leaves the program."""
