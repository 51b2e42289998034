"""The tracker: which issued turn each message is, what became of it, and how bad that is."""
