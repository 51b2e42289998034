"""The guard as an object, and the encrypted store in which it keeps issued turns."""
