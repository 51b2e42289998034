"""What answers in place of a model: a script, a stand-in or a recording."""
