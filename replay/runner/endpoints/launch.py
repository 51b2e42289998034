"""Reads and changes the flags of a server's command line, and masks the keys in it."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from replay.model.servers import UNKNOWN, without_folders
from replay.redaction.credentials import is_secret_name

_PAIRS = (
    r'(?P<lead>"(?P<name>[\w-]+)"\s*:\s*")(?:\\.|[^"\\])*',
    r'(?P<lead>[?&](?P<name>[\w-]+)=)[^&\s"]*',
)


class Launch:
    """How a server was started."""

    def __init__(self, arguments: Sequence[str] | None, folder: Path | None = None) -> None:
        """`arguments` is None unless hopreplay started it. `folder` is where a process runs."""
        self.folder, self._known = folder, arguments is not None
        self._words = public_words(arguments or ())
        self.flags = dict(flags(self._words))

    @property
    def shown(self) -> list[str] | str:
        """The arguments without keys and, for a process, without this machine's folders."""
        if not self._known:
            return UNKNOWN
        return [*map(without_folders, self._words)] if self.folder else self._words

    def setting(self, flag: str) -> str:
        # A wrapper script or a --config file may hold flags that the command line does not show.
        return self.flags.get(flag, "not in the launch arguments" if self._known else UNKNOWN)

    def template(self, flag: str) -> str | None:
        """Return the template that a flag gives, as a file or as the text itself."""
        value = self.flags.get(flag, "")
        if "{{" in value or "{%" in value:
            return value
        if not (self.folder and value):
            return None
        try:
            return (self.folder / value).read_text("utf-8", "replace")
        except OSError:
            return None


def public_words(arguments: Sequence[str]) -> list[str]:
    return list(_without_keys(_words(arguments)))


def public_setting(key: str, text: str) -> str:
    """Return `KEY=VALUE`, with a value that is a credential masked, or the credentials in it."""
    if any(map(is_secret_name, key.split("."))):
        return f"{key}=***"
    return f"{key}={' '.join(_without_keys(_without_inner_keys(text).split(' ')))}"


def has_script(arguments: Sequence[str]) -> bool:
    return [*_words(arguments)] != [*arguments]


def with_flag(arguments: Sequence[str], flag: str, value: str) -> list[str]:
    """Return the arguments with `flag` set to `value`.

    `true` and `false` add and remove a flag that takes no value. "" removes a flag with its value.
    """
    kept: list[str] = []
    place, switch, skip = None, value in ("true", "false"), False
    for word, following in pairwise([*arguments, "--"]):
        name, equals, _ = word.partition("=")
        if skip or name.replace("_", "-") != flag.replace("_", "-"):
            kept += [] if skip else [word]
            skip = False
            continue
        switch = switch and not equals and following not in ("true", "false")
        place, skip = len(kept), not (equals or switch or re.match(r"-[^\d.]", following))
    words = [flag, value] if value else []
    if switch:
        words = [flag] if value == "true" else []
    place = len(kept) if place is None else place
    return [*kept[:place], *words, *kept[place:]]


def _words(arguments: Sequence[str]) -> Iterator[str]:
    """Yield the words of a command line, including those in the script of an `sh -c`."""
    for before, word in pairwise(["", *arguments]):
        if re.fullmatch(r"-[a-z]*c", before) and re.search(r"\s--\w", word):
            try:
                yield from shlex.split(word)
            except ValueError:
                yield from word.split()
        else:
            yield word


def flags(arguments: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield each flag and its value. vLLM treats `--a-b c`, `--a_b c` and `--a-b=c` alike."""
    for word, following in pairwise([*arguments, ""]):
        if word.startswith("--"):
            name, equals, value = word[2:].partition("=")
            yield name.replace("_", "-"), value if equals else following


def _without_keys(arguments: Iterable[str]) -> Iterator[str]:
    secret = False
    for word in arguments:
        name, equals, _ = word.partition("=")
        if word.startswith("-") or (equals and not secret):
            secret = is_secret_name(name)
            yield f"{name}=***" if secret and equals else _without_inner_keys(word)
            secret = secret and not equals
        else:
            yield "***" if secret else _without_inner_keys(word)


def _without_inner_keys(word: str) -> str:
    """Mask the keys inside a URL or inside a flag's JSON value."""

    def masked(pair: re.Match[str]) -> str:
        return f"{pair['lead']}***" if is_secret_name(pair["name"]) else pair[0]

    for pattern in _PAIRS:
        word = re.sub(pattern, masked, word)
    return re.sub(r"(?<=://)[^/@\s]+@", "***@", word)
