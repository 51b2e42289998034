"""Giving a request its response, and answering from a cassette, matched strictly on the body."""

import json
import re
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from replay.dialects import error_headers, refusal_at, stream_opening
from replay.model import JSON, Exchange
from replay.redaction.masks import MASK
from replay.wire import aws_events, framing


def answered(incoming: Exchange, status: int, body: JSON) -> Exchange:
    body = refusal_at(incoming.url, body) if status >= 400 else body
    text = "" if incoming.method == "HEAD" else json.dumps(body, ensure_ascii=False)
    headers = {"content-type": "application/json"} | error_headers(incoming.url, status)
    return replace(incoming, status=status, response=text, response_headers=headers)


def streamed(incoming: Exchange, events: Sequence[str]) -> Exchange:
    opening = stream_opening(incoming.url)
    text = opening + "".join(events)
    pieces = aws_events.frames(text) if opening else map(str.encode, events)
    return replace(
        incoming,
        status=200,
        response=text,
        response_headers={"content-type": framing.content_header(text)},
        chunks=tuple((len(piece), 0) for piece in pieces),
    )


class Player:
    def __init__(self, exchanges: Iterable[Exchange]) -> None:
        self._coming, self._past = deque(exchanges), list[Exchange]()

    def play(self, request: str) -> Exchange | None:
        """Return the recorded answer, or None.

        Equal requests get their answers in the recorded order, and then the last one again.
        """
        # Most clients repeat the recording to the letter, and then no body has to be parsed.
        if self._coming and self._coming[0].request == request:
            self._past.append(self._coming.popleft())
            return self._past[-1]
        return self._index.play(request)

    def differences(self, request: str) -> list[str]:
        return self._index.differences(request)

    def differences_from_nearest(self, request: str) -> list[str]:
        return self._index.differences_from_nearest(request)

    @cached_property
    def _index(self) -> "_Index":
        """The index that answers every request after the first that was not an exact repeat."""
        index = _Index([*self._past, *self._coming])
        self._coming.clear()
        for exchange in self._past:
            index.play(exchange.request)
        return index


class _Index:
    """Recorded exchanges by request body, whatever its spacing and the order of its keys."""

    def __init__(self, exchanges: Iterable[Exchange]) -> None:
        self._recorded: dict[str, deque[Exchange]] = defaultdict(deque)
        for exchange in exchanges:
            self._recorded[_canonical(exchange.request)].append(exchange)
        self._played: set[str] = set()

    def play(self, request: str) -> Exchange | None:
        key = _canonical(request)
        if not (answers := self._recorded.get(key)):
            return None
        self._played.add(key)
        return answers.popleft() if len(answers) > 1 else answers[0]

    def differences(self, request: str) -> list[str]:
        """Return the paths at which `request` differs from the next recorded one, but no values."""
        unplayed = [key for key in self._recorded if key not in self._played]
        if not unplayed:
            return ["it is one request more than was recorded"]
        return _differences(unplayed[0], _canonical(request))

    def differences_from_nearest(self, request: str) -> list[str]:
        """Return the paths at which `request` differs from the most similar recorded one."""
        values = _values(request := _canonical(request))
        return _differences(
            min(self._recorded, key=lambda key: len(_values(key) ^ values)), request
        )


def _differences(recorded: str, request: str) -> list[str]:
    from deepdiff import DeepDiff

    try:
        diff = DeepDiff(_parsed(recorded), _parsed(request), threshold_to_diff_deeper=0)
    except RecursionError:
        return ["the body changed"]
    return [
        f"{_dotted(path)} {kind.rpartition('_')[2].replace('changes', 'changed')}"
        for kind, paths in diff.items()
        for path in paths
    ]


def _values(canonical: str) -> set[tuple[str, str]]:
    found, waiting = set(), [("", _parsed(canonical))]
    while waiting:
        path, value = waiting.pop()
        if value and isinstance(value, dict | list):
            pairs = value.items() if isinstance(value, dict) else enumerate(value)
            waiting += ((f"{path}.{key}", each) for key, each in pairs)
        else:
            found.add((path, repr(value)))
    return found


def _parsed(body: str) -> JSON:
    try:
        return json.loads(body)
    except (RecursionError, ValueError):
        return body


def _canonical(body: str) -> str:
    """Return a body in one spelling. All masks are made alike, so that any key matches."""
    return MASK.sub("********", json.dumps(_parsed(body), sort_keys=True))


def _dotted(path: str) -> str:
    return re.sub(r"\['(.*?)'\]", r".\1", path).removeprefix("root").lstrip(".") or "the body"
