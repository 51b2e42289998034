"""Responses over a WebSocket: its frames, as the calls that they would be over HTTP.

The protocol is that of `ResponsesClientEvent` and `ResponsesServerEvent` in OpenAI's Python SDK,
and of Codex for `generate`.
"""

from collections import defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from replay.dialects.responses import ENDINGS, HISTORY, serves, write_user
from replay.model import JSON
from replay.wire import shapes

_CREATE, _PREVIOUS = "response.create", "previous_response_id"
_OF_THE_SOCKET = ("type", "stream_id", "generate")


class SocketFrame(NamedTuple):
    sent: bool
    """Whether the client sent it."""
    event: dict[str, JSON]
    """Empty if it is no JSON object."""
    time: JSON


@dataclass(slots=True)
class SocketCall:
    time: JSON
    request: dict[str, JSON] | None = None
    """None stands for frames that can't be read, or that belong to no request."""
    events: list[dict[str, JSON]] = field(default_factory=list)
    id: str = ""
    """The response's."""
    warms_up: bool = False
    """Whether it only gives the server some input, for a later request to continue."""

    @property
    def error(self) -> dict[str, JSON] | None:
        """The frame that ended it, if that is an error."""
        return self.events[-1] if self.events and self.events[-1]["type"] == "error" else None


def socket_calls(path: str, frames: list[SocketFrame]) -> list[SocketCall] | None:
    """Return the calls on one socket, or None if it speaks another protocol.

    The Realtime API has `response.create` too, but names its model in the URL.
    """
    creates = (each.event for each in frames if each.event.get("type") == _CREATE)
    if not (serves(path) or any("model" in each for each in creates)):
        return None
    return list(_without_warm_ups(_paired(frames))) if frames else [SocketCall(None)]


def _paired(frames: list[SocketFrame]) -> list[SocketCall]:
    """Give each event to its request. Those with one `stream_id` are answered in turn."""
    calls: list[SocketCall] = []
    waiting = defaultdict[str, deque[SocketCall]](deque)
    ended = set[str]()
    for sent, event, time in frames:
        kind, lane = event.get("type"), waiting[str(event.get("stream_id"))]
        id_ = str(shapes.at(event, "response.id") or "")
        if not isinstance(kind, str):
            calls.append(SocketCall(time))
        elif sent and kind == _CREATE:
            body = {key: each for key, each in event.items() if key not in _OF_THE_SOCKET}
            call = SocketCall(time, body | {"stream": True})
            call.warms_up = event.get("generate") is False
            calls.append(call)
            lane.append(call)
        elif sent and kind.startswith("response."):  # it adds input to a response that is under way
            calls.append(SocketCall(time))
        elif sent or id_ in ended:
            continue
        elif lane or kind.startswith("response."):  # an idle socket gets notices and errors too
            if lane and id_ and lane[0].id not in ("", id_):
                lane.popleft()  # its answer never ended
            if not lane:
                calls.append(call := SocketCall(time))
                lane.append(call)
            lane[0].events.append(event)
            lane[0].id = id_ or lane[0].id
            if kind in (*ENDINGS, "error") and (finished := lane.popleft().id):
                ended.add(finished)
    return calls


def _without_warm_ups(calls: list[SocketCall]) -> Iterable[SocketCall]:
    """Put the input of a warm-up in front of each request that continues it."""
    warmed: dict[str, dict[str, JSON]] = {}
    for call in calls:
        if (body := call.request) and (before := warmed.get(str(body.get(_PREVIOUS)))):
            del body[_PREVIOUS]
            if before.get(_PREVIOUS):
                body[_PREVIOUS] = before[_PREVIOUS]
            body[HISTORY] = [*_items(before), *_items(body)]
        if body and call.warms_up and call.id and not call.error:
            warmed[call.id] = body
        else:
            yield call


def _items(body: dict[str, JSON]) -> list[JSON]:
    given = body.get(HISTORY) or []
    return given if isinstance(given, list) else write_user(str(given))
