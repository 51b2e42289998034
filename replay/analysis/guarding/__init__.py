"""Deciding what the guard puts back into a request, and what it keeps of an answer."""
