"""Turning what the tracker saw into findings, one kind of fault a module."""
