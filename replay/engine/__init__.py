"""The scripted engine: a real server's routes, template and parsers, with no GPU and no weights."""
