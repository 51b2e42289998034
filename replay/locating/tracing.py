"""One traced run of an app: what its tracer is told, and what the tracer's notes mean."""

import base64
import os
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from replay.dialects import dialect_of, read_reply
from replay.locating.findings import is_a_loss
from replay.locating.places import function_at
from replay.locating.tracer.hook import POLL_SECONDS
from replay.locating.tracer.marks import ISSUED, NOTES, Feed, digest
from replay.locating.tracer.origins import UNKNOWN
from replay.model import JSON, Exchange, Finding, Message, Result, Value
from replay.model.code import Located

_RANDOM = (re.compile(r"(?=[a-f]*\d)[\da-f]{8}"), re.compile(r"[A-Za-z\d]{12}"))
"""What tells one value from all others: a reasoning's marker, or a piece of a signature."""


class Tracing:
    def __init__(self, folder: Path) -> None:
        """Put the tracer into a new folder."""
        source, self._folder = Path(__file__).with_name("tracer"), folder
        shutil.copytree(source, folder / "_hopreplay_tracer")
        shutil.copy(source / "sitecustomize.py", folder)
        for name in (ISSUED, NOTES):
            (folder / name).touch()
        self._issued = Feed(str(folder / ISSUED))
        self._turns: list[tuple[float, Message]] = []
        self._requests: list[tuple[float, str]] = []

    def env(self) -> dict[str, str]:
        return {"PYTHONPATH": self._first_on(os.environ.get("PYTHONPATH", ""))}

    def command(self, words: Sequence[str]) -> tuple[str, ...]:
        """Return the command with the tracer on any PYTHONPATH that it sets itself."""
        named = (word.partition("PYTHONPATH=") for word in words)
        return tuple(
            name + self._first_on(path) if name and not before else before + name + path
            for before, name, path in named
        )

    def _first_on(self, path: str) -> str:
        return os.pathsep.join(filter(None, (str(self._folder), path)))

    def watch(self, answered: Exchange) -> None:
        """Tell the tracer of an answer, before the app gets it."""
        self._requests.append((answered.started, digest(answered.request.strip())))
        dialect = dialect_of(answered)
        message = dialect and read_reply(answered, dialect).message
        if message and message.calls:
            self._issued.add(_marks(message) | {"number": len(self._turns)})
            self._turns.append((answered.started, message))
            time.sleep(3 * POLL_SECONDS)

    def located(self, result: Result) -> Result:
        """Return the result with a place, or the suspects, for each of its errors."""
        notes = Feed(str(self._folder / NOTES)).news()
        findings = (
            replace(each, located=self._locate(each, notes)) if each.severity == "error" else each
            for each in result.findings
        )
        return replace(result, findings=tuple(findings))

    def _locate(self, finding: Finding, notes: list[JSON]) -> Located:
        if why := self._untraced(notes):
            return Located(why=why)
        if not is_a_loss(finding):
            return Located(why="it follows only a value that is missing from its turn, or damaged")
        origin = next(filter(None, self._origins(finding, notes)), set())
        if UNKNOWN in origin:
            origin |= {(e["stored_by"][0], e["stored_by"][1]) for e in notes if "stored_by" in e}
        places = {each: function_at(*each) for each in sorted(origin - {UNKNOWN})}
        functions = tuple(dict.fromkeys(filter(None, places.values())))
        if len(functions) == 1 and UNKNOWN not in origin and all(places.values()):
            return Located(functions[0])
        why = "no one function is certain to have had the value and given back the turn without it"
        return Located(suspects=functions, why=why)

    def _untraced(self, notes: list[JSON]) -> str | None:
        if failed := next((note["failed"] for note in notes if "failed" in note), None):
            return f"the tracer stopped on a {failed}"
        if (self._folder / "started").exists():
            return None
        if (self._folder / "too-old").exists():
            return "it needs Python 3.11 or newer"
        return (
            "it traces only Python, and no Python process loaded the tracer. One that runs in a "
            "container, with -I, -E or -S, or without the PYTHONPATH that it was given can't"
        )

    def _origins(self, finding: Finding, notes: list[JSON]) -> Iterator[set[tuple[str, int]]]:
        """Yield the origins of the finding's value, in the request that shows it, turn by turn."""
        texts = {text for moment, text in self._requests if moment in finding.moments[-1:]}
        for number, (issued, turn) in enumerate(self._turns):
            if finding.moments[1:] and finding.moments[0] != issued:
                continue
            values = [at for at, each in enumerate(_marked(turn)) if each.field == finding.field]
            yield {
                (file, line)
                for note in notes
                if note.get("text") in texts and note["turn"] == number and note["value"] in values
                for file, line in note["origin"]
            }


def _marked(turn: Message) -> list[Value]:
    return [each for each in turn.state if each.text == "" or _marker(each.text or "")]


def _marker(text: str) -> str | None:
    return next((found[0] for each in _RANDOM if (found := each.search(text[:400]))), None)


def _marks(turn: Message) -> JSON:
    text = turn.text or ""
    return {
        "ids": [call.id for call in turn.calls if call.id and not turn.ids_optional],
        "names": [call.name for call in turn.calls],
        "text": digest(text),
        "text_length": len(text) or -1,
        "values": [*map(_value_marks, _marked(turn))],
    }


def _value_marks(value: Value) -> JSON:
    """Return the marks of a value in each form in which an app may hold it unharmed."""
    texts = [*filter(None, value.texts)]
    # An item's id shares its random part with the other ids of its answer.
    markers = {*texts} if value.kind == "reference" else {*filter(None, map(_marker, texts))}
    forms = {*texts}
    if value.opaque and texts:
        with suppress(ValueError):
            raw = base64.b64decode(texts[0], validate=True)
            markers.add(raw[-8:].decode("latin-1"))
            forms |= {raw.decode("latin-1"), base64.urlsafe_b64encode(raw).decode()}
    return {"field": value.field, "markers": sorted(markers), "digests": sorted(map(digest, forms))}
