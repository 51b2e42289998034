"""Telling whether an app is in Python, and so whether `--locate` is worth suggesting."""

import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from replay.model import Exchange

_PYTHON = re.compile(r"(python|pypy)[\d.]*|uvx?|pipx|poetry|pdm|hatch|.+\.py")
_OTHER_CLIENTS = re.compile(r"\b(node|undici|bun|deno|js|axios|curl|go|java|okhttp|ruby|dotnet)\b")
_CLIENT_HEADERS = ("user-agent", "x-stainless-lang")


def is_python(words: Iterable[str], requests: Iterable[Exchange]) -> bool:
    """Go by what the app's HTTP client says of itself, or else by the words of its commands."""
    headers = (pair for each in requests for pair in each.request_headers.items())
    client = " ".join(value for name, value in headers if name.lower() in _CLIENT_HEADERS).lower()
    if "python" in client:
        return True
    return not _OTHER_CLIENTS.search(client) and any(map(_runs_python, words))


def _runs_python(word: str) -> bool:
    if _PYTHON.fullmatch(Path(word).name):
        return True
    with suppress(OSError, ValueError), Path(shutil.which(word) or "").open("rb") as program:
        return bool(re.match(rb"#!.*(python|uv run)", program.readline(500)))
    return False
