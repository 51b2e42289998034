"""The requests that `probe` sends, and what their answers say about an endpoint."""
