"""Live endpoints: starting them, asking what they are, and proving what they were told."""
