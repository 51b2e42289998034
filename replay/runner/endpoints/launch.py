"""Reads the flags of a server's command line, and masks the keys in it."""

import re
import shlex
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from replay.redaction.credentials import is_secret_name

_PAIRS = (
    r'(?P<lead>"(?P<name>[\w-]+)"\s*:\s*")(?:\\.|[^"\\])*',
    r'(?P<lead>[?&](?P<name>[\w-]+)=)[^&\s"]*',
)


def public_words(arguments: Sequence[str]) -> list[str]:
    return list(_without_keys(_words(arguments)))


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
