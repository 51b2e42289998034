"""Which files of a folder may hold traffic, and which files are the rotated parts of one log."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from replay.config.yamlfile import SUFFIXES

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson", ".har")
NO_LOGS = (*SUFFIXES, ".toml", ".sse", ".har")
"""The suffixes of recordings that are one document."""
_LOGS = (".jsonl", ".ndjson", ".log", ".txt", ".out", ".err")
_NO_TRAFFIC = (".tar", ".md", ".js", ".css", ".html", ".j2", ".jinja", ".tmpl", ".tpl", ".template")
"""Kinds of file that are often compressed, or that begin as JSON does."""
_FOREIGN = ("node_modules", "site-packages")
_OF_A_PROJECT = re.compile(
    r"(?i)(readme|notes|todo|changelog|changes|contributing|llms(-full)?|(make|docker|just)file)"
    r"(\.txt)?"
)
"""Names of manuals and build files, whose examples are no traffic."""
_COMPRESSED = re.compile(r"(?i)\.(gz|zstd?|xz|bz2)$")
_AS_A_RECORDING = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*(?:\[?\s*\{\s*"|(?:http_)?interactions:|\[?\d{4}-\d\d-\d\d[T ]\d)'
)
_DATE = r"(?:20\d\d[._-]\d\d|20\d{4,12}|1\d{9,12})(?:[._t-]\d+){0,6}z?"
_ROTATION = re.compile(rf"(?i)(?:[._-](?P<date>{_DATE})|\.(?P<age>\d{{1,5}})|\.old)$")


def distinct_files(
    paths: Iterable[Path], leave_out: Callable[[Path], None] = lambda _: None
) -> list[Path]:
    """Return the named files and those in the named folders, each once."""
    found = (f for path in paths for f in (files_in(path, leave_out) if path.is_dir() else [path]))
    return list({os.path.realpath(each): each for each in found}.values())


def files_in(folder: Path, leave_out: Callable[[Path], None] = lambda _: None) -> Iterator[Path]:
    """Yield the files at any depth that may hold traffic, and give all else to `leave_out`."""
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        yield folder  # reading it gives the reason
        return
    for path in paths:
        if path.name.startswith(".") or path.name in _FOREIGN:
            leave_out(path)
        elif path.is_dir() and not path.is_symlink():
            yield from files_in(path, leave_out)
        elif path.is_file() and _may_hold_traffic(path):
            yield path
        else:
            leave_out(path)


def _may_hold_traffic(path: Path) -> bool:
    """Source code and manuals quote requests, so a file of another kind must begin as a log."""
    suffix = suffix_of(path)
    is_manual = _OF_A_PROJECT.fullmatch(path.name)
    if suffix in (*NO_LOGS, *JSON_SUFFIXES, *_LOGS) and not is_manual:
        return True
    if suffix in _NO_TRAFFIC:
        return False
    if _COMPRESSED.search(path.name):
        return True
    with suppress(OSError), path.open("rb") as file:
        head = file.read(1024)
        is_program = b"\0" in head or head.startswith(b"#!")
        return bool(_AS_A_RECORDING.match(head)) or not (suffix or is_manual or is_program)
    return not suffix


def suffix_of(path: Path) -> str:
    """Return the file's suffix, without what rotation and compression put behind it."""
    name = _COMPRESSED.sub("", path.name.lower())
    return Path(re.sub(r"[._-]\d[\d._t-]*$", "", name)).suffix


def logs_among(files: Iterable[Path]) -> list[list[Path]]:
    """Group the rotated parts of each log, oldest first. Any other file is a group by itself."""
    logs = defaultdict[Path, list[tuple[tuple[bool, str, int], Path]]](list)
    for file in files:
        name, age = (file.name, (True, "", 0)) if suffix_of(file) in NO_LOGS else _rotated(file)
        logs[file.parent / name].append((age, file))
    return [[file for _, file in sorted(parts)] for parts in logs.values()]


def _rotated(file: Path) -> tuple[str, tuple[bool, str, int]]:
    """Return the name of the log that a file is a part of, and a key that sorts older parts first.

    A number or a date stands behind the suffix (`a.log.2`) or before it (`a-2026-12-01.log`).
    """
    name = _COMPRESSED.sub("", file.name)
    suffix = Path(name).suffix if name.lower().endswith(_LOGS) else ""
    stem, date, age = name.removesuffix(suffix), "", 0
    while mark := _ROTATION.search(stem):
        stem, date = stem[: mark.start()], mark["date"] or date
        age += 0 if mark["date"] else 1 + int(mark["age"] or 0)
    return stem + suffix, (not date, date, -age)
