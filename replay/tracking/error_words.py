"""Reading an endpoint's error: the place that it points at, and what its words are about."""

import re
from contextlib import suppress

from replay.contracts.case import MEANINGS
from replay.contracts.contract import Check
from replay.contracts.faults import message_at
from replay.contracts.shared_wordings import shared_words
from replay.dialects import DIALECTS, MALFORMED
from replay.model import Request
from replay.wire import shapes

_LONGEST = 2000
_HISTORY = "|".join(sorted({"message", *(each.history for each in DIALECTS.values())}))
_STEP = r"""['"\]]{0,2}(?:\.?\[|[./]|, ?| ?-> ?)['"]?"""
_PATH = re.compile(rf"(?i)\b(?:{_HISTORY}){_STEP}(\d{{1,6}})\b((?:{_STEP}[\w-]+)*)")
"""A path such as `messages.1.x`, `input[1].x`, `/messages/1/x` or `'messages', 1, 'x'`."""
_INDEX = re.compile(
    r"(?i)\b(?:message|item|turn|content)s? (?:at |in )?(?:index |position |number |#)?(\d{1,6})\b"
)
_TOPIC = re.compile(r"\(topic: (\w+)\)")
_NOISE = re.compile(r"""(for url:? )?['"]?https?://\S+|['"]input['"]: [^}]*|input_value=[^\]]*""")
"""Addresses, and the values that a validator quotes from the request."""


def _symptoms_in(text: str) -> list[Check]:
    """Return the faults that an error's words fit. A bundle has our own words in their place."""
    gists = shared_words().gists
    ours = [check for check in gists if _meaning(check) in text]
    return ours or [check for check, gist in gists.items() if re.search(gist, text, re.I)]


def _topics_in(text: str) -> list[Check]:
    table = shared_words()
    patterns = *table.topics.items(), *table.also.items()
    return [*dict.fromkeys(check for check, each in patterns if re.search(each, text, re.I))]


def _meaning(check: Check) -> str:
    return f"({MEANINGS[check][1].format(field='state')})"


def in_our_words(text: str) -> list[str]:
    """Return what a bundle puts in the place of an error's words, to keep their diagnosis."""
    topics = (f"(topic: {check})" for check in _topics_in(text))
    return [*map(_meaning, _symptoms_in(text)), *topics]


class ErrorWords:
    """An error's text, without what it echoes of the conversation."""

    def __init__(self, error: str, response: str, request: Request) -> None:
        self._whole = error[:_LONGEST]
        beside = []
        with suppress(*MALFORMED):
            beside = [shapes.at(response, f"error.{key}") for key in ("param", "code")]
        own = _NOISE.sub(" ", without_echoes(_TOPIC.sub("", error), request))
        for name in {call.name for each in request.messages for call in each.calls}:
            own = own.replace(name if "_" in name else f"'{name}'", "<tool>")
        said = [own, *beside]
        self.text = " ".join("; ".join(e[:_LONGEST] for e in said if isinstance(e, str)).split())
        paths = _PATH.findall(self.text)
        indexes = [index for index, _ in paths] or _INDEX.findall(self.text)
        self.index = int(indexes[0]) if indexes else None
        """The message or item that it points at. A gateway may count them differently."""
        self.message = message_at(request, self.index)
        self.keys = [key for _, steps in paths for key in re.findall(r"[\w-]+", steps)[-1:]]
        """The key at which each of its paths into the history ends."""
        self.symptoms = _symptoms_in(self.text)
        self.topics = {*_topics_in(self.text), *_TOPIC.findall(self._whole)}
        """The faults that its words touch on."""

    def has(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.text, re.IGNORECASE))

    def fit(self, check: Check) -> bool:
        also = shared_words().also
        return check in self.symptoms or (check in also and self.has(also[check]))

    def name_id(self, id_: str) -> bool:
        return len(id_) > 3 and bool(re.search(rf"(?<!\w){re.escape(id_)}(?!\w)", self._whole))

    def name_key(self, key: str) -> bool:
        """A short word, such as `type`, counts only where the error marks it as a key."""
        if key in self.keys or not key or key not in self.text:
            return key in self.keys
        word = re.escape(key)
        if len(key) > 8 or not (key.isalpha() and key.islower()):
            return bool(re.search(rf"(?<!\w){word}(?!\w|[.\[]\d)", self.text))
        quoted = rf"""(?<!using )['"`]{word}\\?['"`](?!:)"""
        return self.has(rf"{quoted}|(field|key|property|parameter)s?:? {word}\b")


def without_echoes(error: str, request: Request) -> str:
    """Return an error's beginning, with a mark for each text or id that it has from the request."""
    error = error[:_LONGEST]
    echoes: dict[str, str] = {}
    for message in request.messages:
        for path, text in shapes.leaves(message.raw):
            if text and len(text) > 3 and path[-1] not in ("role", "type", "name"):
                mask = "<id>" if path[-1].endswith("id") else "<text>"
                echoes |= dict.fromkeys((text, repr(text)[1:-1], ascii(text)[1:-1]), mask)
    for text in sorted(echoes, key=len, reverse=True):
        error = error.replace(text, echoes[text])
    return error
