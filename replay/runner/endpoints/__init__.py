"""Starts live endpoints, records what they are, and proves what reached their prompts."""
