"""The `hopreplay` command."""

from _hopreplay.loading import load_as_replay

# On import and not in `main`: a spawned worker imports the command's script, and calls nothing.
load_as_replay()

from replay.cli import main  # noqa: E402

__all__ = ["main"]
