"""A hop that is a command which prints JSON: one document, or one a line."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryFile

from replay.errors import InfrastructureError
from replay.model import JSON
from replay.processes.observers import Observer
from replay.processes.process import Process

_SECONDS = 30


def command_observer(command: Sequence[str], root: Path, env: Mapping[str, str | None]) -> Observer:
    def observe(names: Mapping[str, JSON]) -> list[JSON]:
        words = [_filled(word, names) for word in command]
        told = {f"HOPREPLAY_{name.upper()}": str(value) for name, value in names.items()}
        with TemporaryFile() as out, Process(words, root, {**env, **told}, stdout=out) as process:
            if (status := process.wait(_SECONDS)) != 0:
                outcome = f"ran over {_SECONDS} s" if status is None else f"exited with {status}"
                raise InfrastructureError(f"its command {outcome}\n{process.last_lines(3)}".strip())
            out.seek(0)
            return _records(out.read().decode("utf-8-sig", "replace"))

    return observe


def _filled(word: str, names: Mapping[str, JSON]) -> str:
    """Fill in a word of the command. It may be a shell script, so unsafe values are refused."""

    def value(match: re.Match[str]) -> str:
        text = str(names[match[1]])
        if not re.fullmatch(r"([\w][\w.:@+=/-]*)?", text):
            variable = f"HOPREPLAY_{match[1].upper()}"
            raise InfrastructureError(f"{match[0]} is unsafe in a command here: use ${variable}")
        return text

    return re.sub(r"\{(conversation|scenario|call_id)\}", value, word)


def _records(text: str) -> list[JSON]:
    """Parse the output. Text that is not JSON is kept as it is, and leaves the hop inconclusive."""
    for documents in ([text], text.split("\n")):
        try:
            found = [json.loads(each) for each in documents if each.strip()]
        except (RecursionError, ValueError):
            continue
        return found[0] if len(found) == 1 and isinstance(found[0], list) else found
    return [text]
