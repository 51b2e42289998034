"""Compares the model's raw output with the answer that the server's parsers made of it."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from replay.model import JSON, Call, Message
from replay.tracking.checks import markers

_ANY_TAG = re.compile(r"<[^<>\n]{1,40}>|\[/?[A-Z_]+\]")
_REASONING_END = re.compile(r"</think>|\[/THINK\]|<channel\|>")
_NAMED = r'\{\s*"name"\s*:\s*"[^"]*"\s*,\s*'
_JSON_CALL = re.compile(rf'{_NAMED}"(?:arguments|parameters)"\s*:')
_LLAMA_CALL = re.compile(rf'{_NAMED}"parameters"')
"""Llama's form of a call has no markers, so there bare JSON is no slip."""
_decode = json.JSONDecoder(strict=False).raw_decode


class Blame(NamedTuple):
    culprit: Literal["model", "parser"]
    evidence: str
    """What the raw output shows, in a sentence and with no conversation text."""


def swallows_call(raw: str, message: Message, tools: Collection[str]) -> bool:
    """Return whether the model wrote a call of which the answer has no trace."""
    if not _reasoning(message):  # the server may have been asked to keep it back
        raw = _REASONING_END.split(raw)[-1]
    if None in _json_calls(_without(_texts(message), raw)):
        return False
    missing = _calls_by_name(raw) - Counter(call.name for call in message.calls)
    for text in (*_texts(message), *(call.arguments for call in message.calls)):
        missing -= _calls_by_name(text)
    return any(name in tools for name in missing)


def has_no_other_call(raw: str, message: Message) -> bool:
    """Return whether the model wrote the answer's calls in a known form, and no more."""
    written = _calls_by_name(_without(_texts(message), raw))
    return bool(written) and written == Counter(call.name for call in message.calls)


def changes_arguments(raw: str, message: Message) -> bool:
    """Return whether a call has other arguments than the model wrote, where it wrote JSON."""
    written = [call for call in _json_calls(_without(_texts(message), raw)) if call]
    for call in message.calls:
        given = [_untyped(each.arguments) for each in written if each.name == call.name]
        if given and _untyped(call.arguments or "{}") not in given:
            return True
    return False


def blame(raw: str, message: Message, tools: Collection[str]) -> Blame | None:
    """Return who made a faulty answer, or None if the raw output does not tell."""
    content, reasoning = message.text or "", _reasoning(message)
    after_reasoning = _without(reasoning, raw)
    written = list(_json_calls(after_reasoning))
    if None in written:
        return Blame("model", "The call in its raw output is not valid JSON.")
    if tools and any(name not in tools for name in _calls_by_name(after_reasoning)):
        return Blame("model", "Its raw output calls a tool that was not offered.")
    if not message.calls and markers.written_calls(after_reasoning):
        return Blame("parser", "In the model's raw output, the call has its markers.")
    if any(map(_REASONING_END.search, reasoning)):
        return Blame("parser", "In the model's raw output, the reasoning ends earlier.")
    if _REASONING_END.search(content) and not reasoning:
        return Blame("parser", "In the model's raw output, the reasoning has its markers.")
    if reasoning and not (content.strip() or message.calls):
        _, *after_the_end = _REASONING_END.split(raw)
        if after_the_end and _has_words(after_the_end[-1]):
            return Blame("parser", "In the model's raw output, an answer follows the reasoning.")
    return Blame("model", "Its raw output is the same.") if is_faithful(raw, message) else None


def is_faithful(raw: str, message: Message) -> bool:
    """Return whether the answer is all that the model wrote, and nothing else."""
    for text in _texts(message):
        if text not in raw or markers.has_marker(text) or _LLAMA_CALL.match(text):
            return False
        raw = _without([text], raw)
    if message.calls:
        written = [call and call.meaning for call in _json_calls(raw)]
        return written == [call.meaning for call in message.calls]
    if not (message.text or _REASONING_END.search(raw)):
        return False  # a parser that waits for another family's marker takes all for reasoning
    return not _has_words(raw)


def _has_words(text: str) -> bool:
    return re.search(r"\w", _ANY_TAG.sub("", text)) is not None


def _calls_by_name(text: str) -> Counter[str]:
    in_json = Counter(call.name for call in _json_calls(text) if call)
    return in_json | Counter(markers.written_calls(text))


def _json_calls(text: str) -> Iterator[Call | None]:
    """Yield each call that is written as a JSON object. One that is not valid is a last None."""
    at = 0
    while found := _JSON_CALL.search(text, at):
        try:
            written, at = _decode(text, found.start())
        except (ValueError, RecursionError):
            yield None
            return
        given = written.get("arguments", written.get("parameters")) or {}
        yield Call("", str(written["name"]), given if isinstance(given, str) else json.dumps(given))


def _untyped(value: JSON) -> JSON:
    """Read each text that is JSON, since a parser may give a value its schema's type."""
    try:
        while isinstance(value, str):
            value = json.loads(value)
    except (ValueError, RecursionError):
        return value.strip()
    if isinstance(value, dict):
        return {key: _untyped(each) for key, each in value.items()}
    return [*map(_untyped, value)] if isinstance(value, list) else value


def _without(texts: list[str], raw: str) -> str:
    for text in texts:
        raw = raw.replace(text, "", 1)
    return raw


def _reasoning(message: Message) -> list[str]:
    texts = ((value.text or "").strip() for value in message.state if not value.opaque)
    return list(filter(None, dict.fromkeys(texts)))


def _texts(message: Message) -> list[str]:
    return list(filter(None, (*_reasoning(message), (message.text or "").strip())))
