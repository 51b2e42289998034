"""Matchers that make vcrpy refuse a request whose state is not as it was recorded."""

from contextlib import suppress
from typing import Any

from replay.dialects import DIALECTS, MALFORMED, dialect_at, dialect_of, read_request
from replay.files.vcrpy_redaction import CassetteRedaction, request_text
from replay.model import Exchange, Kind, Message, Request
from replay.tracking.compare import compare
from replay.wire import json_text

_IN_WORDS: dict[Kind | None, str] = {
    "nulled": "dropped",
    "placeholder": "replaced by a placeholder",
    "moved": "moved into the content",
    "order": "put in another place",
}


def add_hooks(vcr: Any) -> None:
    """Add our matchers and redaction to each cassette, after its own options are merged in."""
    merged = vcr.get_merged_config

    def hardened(**options: Any) -> Any:
        config = merged(**options)
        redaction = CassetteRedaction(config["persister"], config["before_record_request"])
        matchers = (*config["match_on"], same_round, same_reasoning)
        return config | {
            "match_on": [*map(redaction.matcher, matchers)],
            "before_record_request": redaction.note_keys,
            "persister": redaction,
        }

    vcr.get_merged_config = hardened


def same_round(sent: Any, recorded: Any) -> None:
    """Match requests that hold as many assistant messages.

    It is a matcher of its own, so that vcrpy reports this round's request as the closest.
    """
    _paired_turns(sent, recorded)


def same_reasoning(sent: Any, recorded: Any) -> None:
    for message, original in _paired_turns(sent, recorded):
        now, then = _state(message), _state(original)
        changes = [
            f"message[{message.index}].{name} was {_change(name, original, message)}"
            for name in then | now
            if now.get(name) != then.get(name)
        ]
        if changes:
            raise AssertionError(f"{', and '.join(changes)} since this request was recorded")


def _paired_turns(sent: Any, recorded: Any) -> list[tuple[Message, Message]]:
    now, then = _turns(sent), _turns(recorded)
    if now is None or then is None:
        if request_text(sent) != request_text(recorded):
            raise AssertionError("hopreplay can't read the state in these bodies, and they differ")
        return []
    if len(now) != len(then):
        raise AssertionError(
            f"the request holds {len(now)} assistant messages, the recorded one {len(then)}"
        )
    return list(zip(now, then, strict=True))


def _turns(request: Any) -> list[Message] | None:
    """Return the assistant's messages, or None for a call to a model that can't be read."""
    # With an answer that is no model's, a route that apps use too, such as /messages, is an app's.
    exchange = Exchange(request.uri, request_text(request), 200, "{}")
    if read := read_request(Exchange(exchange.url, exchange.request)) or _by_shape(exchange):
        return [each for each in read.messages if each.role == "assistant"]
    to_model = dialect_of(exchange) or (
        dialect_at(exchange.url) and "assistant" in exchange.request
    )
    return None if to_model and exchange.request else []


def _by_shape(exchange: Exchange) -> Request | None:
    """Return the call to a model that a gateway takes at a route of its own."""
    with suppress(*MALFORMED):
        if isinstance(body := json_text.loads(exchange.request), dict):
            fitting = (each for each in DIALECTS.values() if each.recognises(body))
            return next((each.read_request("", body) for each in fitting), None)
    return None


def _state(message: Message) -> dict[str, list[str]]:
    """Return the texts of a message's state by field. A null counts as absent."""
    state: dict[str, list[str]] = {}
    for value in message.state:
        if value.text is not None:
            state.setdefault(value.field, []).append(value.text)
    return state


def _change(field: str, recorded: Message, sent: Message) -> str:
    """Return what the comparer calls the change to a field whose texts are not as recorded."""
    values = [each for each in recorded.state if each.field == field and each.text is not None]
    for found in compare(recorded, sent, values):
        if found.kind == "placeholder" and not (found.filler or "").strip():
            return "emptied"
        if found.kind or field not in found.names:
            return _IN_WORDS.get(found.kind, found.kind or "renamed")
    return "altered" if values else "added"
