"""Which issued turn a message is, and what became of its values at each hop."""
