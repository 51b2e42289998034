"""Bytes on the wire, whatever the dialect: JSON, event streams, frames, compression and URLs."""
