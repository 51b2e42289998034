"""The replay command of `try` for a report that holds no conversation text."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from replay.commands.reading import Reading

_LEFT_OUT = "<text>"
_PLAIN_WORD = re.compile(r"[\w./\\:@+{}~-]*", re.ASCII)


def without_conversation(reading: Reading) -> Reading:
    """Return the reading with no prompt in its command, which an app may take as an argument."""
    result, session = reading.result, reading.session
    if not (result.command and result.command.startswith("hopreplay try ")):
        return reading
    requests = [each.last.request for each in session.paths] if session else []
    asked = {e.text or "" for each in requests for e in each.messages if e.role != "assistant"}
    said = "\n".join({*asked, *(each.system for each in requests)}).casefold()
    words = _words(result.command)
    end = words.index("--") + 1 if "--" in words else 0
    command = shlex.join([*_options(words[:end], said), *_command(words[end:], said)])
    return reading._replace(result=replace(result, command=command))


def _words(line: str) -> list[str]:
    with suppress(ValueError):
        return shlex.split(line)
    return [_LEFT_OUT]


def _options(words: list[str], said: str) -> Iterator[str]:
    for before, word in zip(["", *words], words, strict=False):
        if before in ("--resume", "--service"):
            yield shlex.join(_command(_words(word), said))
        elif before == "--tool" and "=" in word:
            yield f"{word.partition('=')[0]}={_LEFT_OUT}"
        else:
            yield word


def _command(words: list[str], said: str) -> Iterator[str]:
    """Yield the program, its flags, and each plain word that the model was not sent."""
    yield from words[:1]
    for word in words[1:]:
        name = re.match(r"-*[\w-]+=|--?[\w-]*$|", word, re.ASCII)
        kept, value = (word[: name.end()], word[name.end() :]) if name else ("", word)
        sent = value and re.search(rf"(?<!\w){re.escape(value.casefold())}(?!\w)", said)
        yield kept + (_LEFT_OUT if sent or not _PLAIN_WORD.fullmatch(value) else value)
