"""Agents' stored conversations: a reader for each agent, and `steps`, which they share."""
