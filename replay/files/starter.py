"""The files that `init` writes."""

from pathlib import Path

import replay
from replay.errors import InputError
from replay.files.writing import write_atomically

_PARTS = ("endpoints.yaml", "scenarios/*.yaml", "cassettes/vllm/*.yaml", "examples/chain/*.*")


def write_starter(folder: Path) -> list[Path]:
    """Write the files, or none if a different file is in the way. Return their paths."""
    package = Path(replay.__file__).parent
    # A wheel carries the files inside the package. In a checkout they are beside it.
    source = package / "starter" if (package / "starter").is_dir() else package.parent
    texts = {
        folder / path.relative_to(source): path.read_bytes()
        for pattern in _PARTS
        for path in sorted(source.glob(pattern))
        if not path.name.endswith(".baseline.yaml")
    }
    for path, text in texts.items():
        differs = path.exists() and not (path.is_file() and path.read_bytes() == text)
        if obstacle := path if differs else next(filter(Path.is_file, path.parents), None):
            raise InputError(f"{obstacle} is in the way, so nothing was written. Name a new folder")
    for path, text in texts.items():
        write_atomically(path, text.decode())
    return list(texts)
