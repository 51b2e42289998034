"""The HTTP client, and the proxy that taps are made of."""
