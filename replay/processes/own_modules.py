"""The command that runs one of our own modules in a child process."""

import sys


def command_for(module: str) -> tuple[str, ...]:
    """Return the command for a module's `__name__`, which under pytest may begin with an alias.

    -P keeps the current folder, which may be a stranger's model, out of the child's import path.
    """
    return sys.executable, "-P", "-m", "_hopreplay", f"replay.{module.partition('.')[2]}"
