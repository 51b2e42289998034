"""Containers and child processes, and the hops that are read from outside."""
