"""`template`: judging chat templates, with no server and no weights."""
