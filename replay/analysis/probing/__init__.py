"""What the answers to `probe`'s trials say about an endpoint."""
