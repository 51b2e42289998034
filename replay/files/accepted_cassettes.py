"""The cassette that goes with a baseline, kept under `.hopreplay/` once a live run replaces it."""

import hashlib
from pathlib import Path

from replay.files.baselines import baseline_path
from replay.files.cassettes import cassette_path
from replay.files.state_folder import STATE_FOLDER, state_folder
from replay.files.writing import write_atomically


def accepted_cassette(root: Path, entry: str, stem: str) -> Path:
    """Return the kept copy or, if no live run has replaced it, the cassette itself."""
    copy = _copy_path(root, entry, stem)
    return copy if copy and copy.exists() else cassette_path(root, entry, stem)


def keep_accepted(root: Path, entry: str, stem: str) -> None:
    """Copy a cassette that is about to be replaced, unless its baseline has a copy already."""
    copy, cassette = _copy_path(root, entry, stem), cassette_path(root, entry, stem)
    if copy and cassette.exists() and not copy.exists():
        state_folder(root)
        forget_accepted(root, entry, stem)
        write_atomically(copy, cassette.read_text("utf-8", "replace"))


def forget_accepted(root: Path, entry: str, stem: str) -> None:
    for copy in _folder(root, entry, stem).glob("*"):
        copy.unlink(missing_ok=True)


def _copy_path(root: Path, entry: str, stem: str) -> Path | None:
    """Return the copy's path. It has the baseline's hash, so another baseline does not find it."""
    baseline = baseline_path(root, entry, stem)
    if not baseline.exists():
        return None
    return _folder(root, entry, stem) / hashlib.sha256(baseline.read_bytes()).hexdigest()[:16]


def _folder(root: Path, entry: str, stem: str) -> Path:
    return root / STATE_FOLDER / "accepted" / entry / stem
