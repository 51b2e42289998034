"""Whether a file that the user named as an output may be replaced."""

import os
import re
from pathlib import Path

from replay.config.yamlfile import read_bytes
from replay.errors import InputError

_MARKS = {
    "bundle": rb"(?m)^    made_by: hopreplay ",
    "measured contract": rb"""(?m)^source: ['"|]?-?\s*hopreplay probe of """,
    "JUnit report": rb'\A<\?xml[^>]*>\s*<testsuites name="hopreplay"',
    "Markdown report": rb"\A### hopreplay: ",
    "page": rb"\A\s*<!doctype html>\s*(<[^>]*>\s*)*<title>hopreplay ",
}
"""How an earlier output is known, for each kind that can be made again."""


def refuse_to_overwrite(path: Path, kind: str | None = None, *, force: bool | None = None) -> None:
    """Raise `InputError` if `path` exists, unless it is empty or an earlier output of `kind`.

    `force` is None where the command has no such flag.
    """
    if force or not os.path.lexists(path):
        return
    if path.is_file():
        if not path.stat().st_size or (kind and re.search(_MARKS[kind], read_bytes(path))):
            return
    elif kind:  # a pipe or a device loses nothing
        return
    foreign = f", and is not a {kind} that hopreplay wrote" if kind else ""
    way = "delete it first" if force is None else "add --force"
    raise InputError(f"{path} exists{foreign}. Choose another name, or {way}")
