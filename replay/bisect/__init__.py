"""`bisect`: finding the version of a server that changed a result."""
