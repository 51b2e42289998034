"""A temporary folder that names its run, so that a later run can clear it after a kill."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from replay.processes.owner_labels import is_orphan, own_labels

_PREFIX, _OWNER = "hopreplay-", ".hopreplay-owner"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
        with suppress(OSError, TypeError, ValueError):  # another user's, or just being made
            owner = folder / _OWNER
            if owner.is_file() and is_orphan(dict(json.loads(owner.read_bytes()))):
                shutil.rmtree(folder, ignore_errors=True)
    labels = json.dumps(own_labels())
    with tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as name:
        Path(name, _OWNER).write_text(labels)
        yield Path(name)
