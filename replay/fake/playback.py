"""Answers a client from a recording, matched by the request or by its place in the conversation."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate, pairwise
from urllib.parse import urlsplit

from replay.analysis import Session
from replay.dialects import (
    BEDROCK_ERROR_HEADER,
    DIALECTS,
    MALFORMED,
    error_body,
    error_headers,
    read_reply,
    read_request,
    stream_opening,
)
from replay.fake.player import Player, answered, streamed
from replay.model import JSON, Exchange, Request
from replay.redaction.credentials import public_url, secrets_in
from replay.redaction.masks import MASK, behind_masks
from replay.redaction.output import Output
from replay.redaction.redactor import Redactor
from replay.tracking.exchanges import HopExchange
from replay.tracking.fingerprint import digest_of
from replay.tracking.turns import IssuedTurn, ReturnedTurn
from replay.wire import aws_events, framing, shapes
from replay.wire.urls import events_query

_MOST_DIFFERENCES = 10
_LONGEST_MILLISECONDS = 600_000


class Playback:
    def __init__(self, session: Session, *, loose: bool, warn: Callable[[str], None]) -> None:
        self.loose, self._warn, self._issued_turns = loose, warn, session.tracker.turns
        last_tap = session.recording.last_tap
        routes: dict[str, list[Exchange]] = defaultdict(list)
        self._masked: dict[str, list[JSON]] = defaultdict(list)
        self._first_routes: dict[str, str] = {}
        read = {id(tap.exchange): tap.request for each in session.paths for tap in each.taps}
        for each in sorted(session.recording.exchanges, key=lambda each: each.started):
            if each.hop == last_tap and each.status and each.has_request:
                request = read.get(id(each)) or read_request(each)
                routes[route := _route(each, request)].append(each)
                if MASK.search(each.request):
                    self._masked[route].append(shapes.unpacked(each.request))
                if request:
                    self._first_routes.setdefault(request.dialect, route)
        self._players = {route: Player(exchanges) for route, exchanges in routes.items()}

        taps = [each.last for each in session.paths if each.arrived and each.last.exchange.status]
        self.answers = len(taps)
        self._places: dict[Hashable, list[HopExchange]] = defaultdict(list)
        self._given: Counter[Hashable] = Counter()
        before = min((_answers_in(tap.request) for tap in taps), default=0)
        for tap in (each for each in taps if each.exchange.purpose == "turn"):
            for place in (*_anchors(tap.request, tap.returned), *_counts(tap.request, before)):
                self._places[place].append(tap)

    def __call__(self, incoming: Exchange) -> Exchange:
        request = read_request(incoming)
        route = _route(incoming, request)
        player = self._players.get(route)
        if player and (recorded := player.play(incoming.request)):
            return self._in_form(incoming, request, recorded)
        # The recording holds a mask wherever a request repeated a credential.
        body = Output(secrets_in([incoming])).text(incoming.request)
        if player and (recorded := player.play(body)):
            return self._in_form(incoming, request, recorded)
        # A key may have been known as one only from a later request, or from an answer.
        for masked in self._masked[route]:
            hidden = Redactor(behind_masks(masked, shapes.unpacked(body))).text(body)
            if player and hidden != body and (recorded := player.play(hidden)):
                return self._in_form(incoming, request, recorded)
        if self.loose and request:
            if tap := self._at_place(request):
                return self._in_form(incoming, request, tap.exchange)
            why = f"no {request.dialect} answer is recorded for this place in the conversation"
            return self._refusal(incoming, 400, why)
        if player is None and request:
            # A dialect may put the model in the route, so another of its routes is the nearest.
            player = self._players.get(self._first_routes.get(request.dialect, ""))
        if player is None:
            known = ", ".join(list(self._players)[:_MOST_DIFFERENCES]) or "none with its request"
            return self._refusal(incoming, 404, f"{route} is not recorded. Recorded: {known}")
        changes = player.differences_from_nearest(body) or [f"the route changed to {route}"]
        more = len(changes) - _MOST_DIFFERENCES
        listed = ", ".join(changes[:_MOST_DIFFERENCES])
        if more > 0:
            listed += f" and {more} more"
        why = f"this request is not recorded. Against the nearest that is: {listed}"
        return self._refusal(incoming, 400, f"{why}. `serve --loose` answers it all the same")

    def _at_place(self, request: Request) -> HopExchange | None:
        """Return the recorded answer at the request's place. Several answers there take turns."""
        returned = self._issued_turns.search(digest_of(request)).returned
        # Past the recording's end an anchor finds nothing, where a count finds another's answer.
        places = [*_anchors(request, returned)] or _counts(request, 0)
        if request.turn_start == len(request.messages) and not (returned or request.on_server):
            places.append((request.dialect, 0))
        for place in places:
            if taps := self._places.get(place):
                alike = [e for e in taps if e.request.offers_tools == request.offers_tools] or taps
                self._given[place] += 1
                return alike[(self._given[place] - 1) % len(alike)]
        return None

    def _in_form(self, incoming: Exchange, request: Request | None, recorded: Exchange) -> Exchange:
        """Return the recorded answer in the form that the client asks for, streamed or whole."""
        if request and recorded.ok:
            dialect, events = DIALECTS[request.dialect], framing.is_stream(recorded.response)
            array = request.stream and dialect.streams_as_array and not events_query(incoming.url)
            listed = recorded.response.lstrip().startswith("[")
            form = "events" if events else "array" if listed else "whole"
            wanted = "array" if array else "events" if request.stream else "whole"
            framed = aws_events.opening(recorded.response) == stream_opening(incoming.url)
            fits = form == wanted and (framed or not events)
            if not fits and (reply := read_reply(recorded, dialect)).message:
                if wanted != "events":
                    return _safe(answered(incoming, 200, [reply.body] if array else reply.body))
                with suppress(*MALFORMED):
                    split = streamed(incoming, dialect.split(reply.body, request))
                    again = read_reply(split, dialect).message
                    if again and again.state == reply.message.state:
                        return _safe(split)
                return self._refusal(incoming, 400, "this answer can be played only unstreamed")
        if self.loose and not recorded.ok:
            self._warn(f"the {recorded.status} is the recorded one, whatever this request holds")
        return _safe(recorded)

    def _refusal(self, incoming: Exchange, status: int, why: str) -> Exchange:
        self._warn(f"answered {status}: {why}")
        return _safe(answered(incoming, status, error_body(status, f"hopreplay: {why}")))


def _route(exchange: Exchange, request: Request | None) -> str:
    """Return the method and path, without the prefix and version that belong to a base URL."""
    parts = urlsplit(public_url(exchange.url))
    path = re.sub(r"^.*/v\d\w*(?=/)", "", parts.path.rstrip("/"))
    if request:
        usual = urlsplit(DIALECTS[request.dialect].route("", request.model, request.stream)).path
        return f"{exchange.method} {re.sub(r'^/v[^/]*', '', usual)}{events_query(exchange.url)}"
    query = f"?{parts.query}" if parts.query else ""
    return f"{exchange.method} {path}{query}"


def _answers_in(request: Request, after: int = -1) -> int:
    return sum(each.role == "assistant" for each in request.messages[after + 1 :])


def _anchors(request: Request, returned: dict[IssuedTurn, ReturnedTurn]) -> Iterator[Hashable]:
    """Yield the places of a request, as the recorded ids in it show them."""
    if request.on_server == "history" and not request.conversation:
        yield "after", request.continues
    for turn in [each for each in returned if each.message.calls][-1:]:
        held = returned[turn].message
        at = next((at for at, each in enumerate(request.messages) if each is held), None)
        yield request.dialect, turn, 0 if at is None else _answers_in(request, at)


def _counts(request: Request, before: int) -> list[Hashable]:
    """Return the places of a request, as its roles show them.

    `before` is the number of its answers that are older than the recording.
    """
    roles = tuple(each.role for each in request.messages if each.role != "system")
    if request.on_server == "history":
        return [(request.dialect, "continued", roles)]
    return [(request.dialect, roles), (request.dialect, _answers_in(request) - before)]


def _safe(recorded: Exchange) -> Exchange:
    """Return the answer with our own headers, a final status, and chunks that fit the body."""
    text = recorded.response
    kind = "application/json" if shapes.unpacked(text) is not text else "text/plain"
    headers = {
        "content-type": framing.content_header(text, kind),
        "x-content-type-options": "nosniff",
    }
    error = recorded.response_headers.get(BEDROCK_ERROR_HEADER, "")
    headers |= error_headers(recorded.url, recorded.status, error)
    # The sizes of a compressed body's chunks add up to less than the body.
    timed = [(size, ms) for size, ms in recorded.chunks if size > 0]
    total, length = sum(size for size, _ in timed), len(aws_events.as_bytes(text))
    ends = (end * length // total for end in accumulate(size for size, _ in timed))
    chunks = tuple(
        (end - start, min(max(ms, 0), _LONGEST_MILLISECONDS))
        for (start, end), (_, ms) in zip(pairwise((0, *ends)), timed, strict=True)
    )
    status = recorded.status if 200 <= recorded.status < 600 else 502
    return replace(recorded, status=status, response_headers=headers, chunks=chunks)
