"""The folder `.hopreplay/`, which holds what a project keeps between runs and never commits."""

from pathlib import Path

from replay.files.writing import write_atomically

STATE_FOLDER = ".hopreplay"


def state_folder(root: Path) -> Path:
    """Return the folder, and make it if it is not there, with a file that has git ignore it."""
    folder = root / STATE_FOLDER
    if not (folder / ".gitignore").exists():
        write_atomically(folder / ".gitignore", "*\n")
    return folder
