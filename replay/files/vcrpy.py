"""Matchers and redaction hooks for cassettes that other people record with vcrpy."""

import json
from collections.abc import Callable
from typing import Any

from replay.dialects import aws_events, read_request
from replay.model import Exchange, Message
from replay.redaction.credentials import (
    ambient_secrets,
    is_secret_parameter,
    public_url,
    secrets_in,
)
from replay.redaction.redactor import Redactor

_Hook = Callable[[Any], Any]


def add_hooks(vcr: Any) -> None:
    """After the options are merged, since a cassette's own would replace the instance's."""
    merged = vcr.get_merged_config

    def hardened(**options: Any) -> Any:
        config = merged(**options | {"decode_compressed_response": True})
        keys = _Redaction(config["before_record_request"], config["before_record_response"])
        return config | {
            "match_on": [*config["match_on"], same_round, same_reasoning],
            "before_record_request": keys.request,
            "before_record_response": keys.response,
        }

    vcr.get_merged_config = hardened


def same_round(sent: Any, recorded: Any) -> None:
    """A matcher of its own, so that vcrpy's report picks this round's request as the closest."""
    now, then = len(_turns(sent)), len(_turns(recorded))
    if now != then:
        raise AssertionError(f"the request holds {now} assistant messages, the recorded one {then}")


def same_reasoning(sent: Any, recorded: Any) -> None:
    same_round(sent, recorded)
    for message, original in zip(_turns(sent), _turns(recorded), strict=True):
        now, then = _state(message), _state(original)
        changes = [
            f"message[{message.index}].{name} was {_change(then.get(name), now.get(name))}"
            for name in then | now
            if now.get(name) != then.get(name)
        ]
        if changes:
            raise AssertionError(f"{', and '.join(changes)} since this request was recorded")


def _turns(request: Any) -> list[Message]:
    read = read_request(Exchange(request.uri, _text(request.body)))
    return [each for each in read.messages if each.role == "assistant"] if read else []


def _state(message: Message) -> dict[str, list[str]]:
    """A null holds no more than an absent field does."""
    state: dict[str, list[str]] = {}
    for value in message.state:
        if value.text is not None:
            state.setdefault(value.field, []).append(value.text)
    return state


def _change(before: list[str] | None, after: list[str] | None) -> str:
    if before and after:
        return "altered" if "".join(after).strip() else "emptied"
    return "dropped" if before else "added"


class _Redaction:
    """One cassette's hooks. A key seen in a request is also masked wherever it is echoed."""

    def __init__(self, request_hook: _Hook, response_hook: _Hook) -> None:
        self._request_hook, self._response_hook = request_hook, response_hook
        self._redactor = Redactor(ambient_secrets())

    def request(self, request: Any) -> Any:
        headers = {name: _text(value) for name, value in request.headers.items()}
        body = _text(request.body) if _whole(request.body) else ""
        self._redactor.add(secrets_in([Exchange(request.uri, body, request_headers=headers)]))
        if request := self._request_hook(request):  # a copy, or None for one that is ignored
            redactor = self._redactor
            request.uri = redactor.text(public_url(request.uri))
            request.headers = _public(request.headers, redactor)
            if _whole(request.body):
                request.body = _masked(request.body, redactor)
        return request

    def response(self, response: Any) -> Any:
        if response := self._response_hook(response):
            redactor = self._redactor
            response["headers"] = headers = _public(response["headers"], redactor)
            body = response.get("body", {})
            if _whole(before := body.get("string")):
                body["string"] = after = _masked(before, redactor)
                for name in headers:
                    if name.lower() == "content-length" and len(after) != len(before):
                        headers[name] = [str(len(after))]
        return response


def _public(headers: Any, redactor: Redactor) -> dict[str, Any]:
    return {
        n: _masked(value, redactor) for n, value in headers.items() if not is_secret_parameter(n)
    }


def _whole(body: object) -> bool:
    """Files and iterators are uploads, which are left as they are."""
    return isinstance(body, str | bytes | dict)


def _masked(value: Any, redactor: Redactor) -> Any:
    if isinstance(value, bytes):
        masked = redactor.body(text := _text(value))
        return value if masked == text else aws_events.as_bytes(masked, "surrogateescape")
    if isinstance(value, str):
        return redactor.body(value)
    if isinstance(value, list):
        return [_masked(each, redactor) for each in value]
    if isinstance(value, dict):
        return {key: _masked(each, redactor) for key, each in value.items()}
    return value


def _text(body: object) -> str:
    """With aiohttp, vcrpy keeps a `json=` body as data."""
    if isinstance(body, bytes):
        return aws_events.as_text(body, "surrogateescape")
    return json.dumps(body, default=str) if isinstance(body, dict) else str(body)
