"""`record` and `serve`: a port for somebody else's client, whose traffic is judged as it passes."""
