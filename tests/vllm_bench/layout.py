"""Where the bench keeps each vLLM release, outside the repository."""

import os
import re
from pathlib import Path

ROOT = Path(os.environ.get("HOPREPLAY_BENCH") or "~/.cache/hopreplay-bench").expanduser().resolve()
SHARED = ROOT / "_shared"
SGLANG = ROOT / "sglang-1.0.1"
SOURCES = Path(__file__).resolve().parent


class Release:
    def __init__(self, version: str) -> None:
        # The version names a folder that an install clears.
        if not re.fullmatch(r"\d+(\.\w+)+", version):
            raise ValueError(f"not a version: {version}")
        self.version = version
        self.home = ROOT / version
        self.venv = self.home / "venv"
        self.python = self.venv / "bin" / "python"
        self.model = self.home / "models" / "qwen3"
        self.ready = self.home / "ready"
