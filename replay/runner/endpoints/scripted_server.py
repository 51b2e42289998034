"""A server with a scripted engine, as an entry sees it: each request gets the scenario's turn."""

import asyncio
import json
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from replay.analysis.scripted_run import (
    NOT_WRITTEN,
    THINKING_OFF,
    TURNS,
    WHOLE,
    NeedsRealModel,
    Unscripted,
)
from replay.analysis.scripted_turn import GRAMMAR, NO_REASONING, UNTRIED
from replay.config.scenarios import ScenarioFile, build
from replay.contracts import Contract
from replay.dialects import CHAT, DIALECTS, demands_of, read_reply, read_request
from replay.engine.scripted import ScriptedEngine, Unwritable
from replay.errors import InfrastructureError
from replay.fake.script import Script
from replay.model import JSON, Answer, Exchange, Place, Recording, Request, Scenario
from replay.net.forwarder import Forwarder
from replay.net.upstreams import Response, Tap, played, refusal
from replay.tracking.turns import Party
from replay.wire import urls


class _Turn(NamedTuple):
    """What the engine generates for a request."""

    ids: tuple[int, ...] = ()
    how: str = WHOLE
    unwritable: str | None = None
    """Why it is empty."""


@dataclass
class Play:
    """One scenario on the server, and what became of each turn that was asked for."""

    scenario: Scenario
    script: Script
    turns: dict[Place, _Turn] = field(default_factory=dict)
    needs_grammar: bool = False
    """Whether a request chose a tool or a format, which only a real model's decoding obeys."""

    def concluded(self, recording: Recording) -> Recording:
        """Return the recording with how it was scripted. Raise if that was not as written."""
        if self.needs_grammar:
            raise NeedsRealModel(UNTRIED[GRAMMAR])
        if left_out := {at: turn.unwritable for at, turn in self.turns.items() if turn.unwritable}:
            raise Unscripted(left_out)
        turns = {str(at): turn.how for at, turn in self.turns.items()}
        facts = recording.provenance | {TURNS: turns, GRAMMAR: UNTRIED[GRAMMAR]}
        if NOT_WRITTEN in turns.values():
            facts[NO_REASONING] = UNTRIED[NO_REASONING]
        return replace(recording, provenance=facts)


class ScriptedServer:
    """A loopback port in front of the server. It scripts the engine before each model request."""

    def __init__(self, stack: ExitStack, url: str, contract: Contract) -> None:
        """It serves until `stack` closes."""
        self._contract = contract
        improvised = build("idle", ScenarioFile.model_validate({"improvise": {}}), stream=False)
        self._play = self._idle = Play(improvised, Script(improvised, endless=True))
        # The engine holds one script, and nothing in a request says which scenario it is from.
        self._one_scenario, self._one_request = threading.Lock(), asyncio.Lock()
        self._engine = stack.enter_context(closing(ScriptedEngine(url)))
        self._forward = stack.enter_context(closing(Forwarder(partial(urls.under, url))))
        tap = stack.enter_context(closing(Tap("engine")))
        tap.serve(self._answer, None)
        self.url = tap.origin

    @contextmanager
    def playing(self, scenario: Scenario) -> Iterator[Play]:
        """Outside this block the engine improvises, as `probe` needs it to."""
        with self._one_scenario:
            self._play = Play(scenario, Script(scenario))
            try:
                yield self._play
            finally:
                self._play = self._idle

    @asynccontextmanager
    async def _answer(self, incoming: Exchange, body: bytes) -> AsyncIterator[Response]:
        play, request = self._play, read_request(incoming)
        # A request for one token only measures its prompt.
        if request is None or demands_of(request).token_limit == 1:
            async with self._forward(incoming, body) as response:
                yield response
            return
        try:
            async with self._one_request:
                response = await self._scripted(play, request, incoming, body)
        except InfrastructureError as error:
            response = played(refusal(incoming.url, 502, str(error)))
        yield response

    async def _scripted(
        self, play: Play, request: Request, incoming: Exchange, body: bytes
    ) -> Response:
        """The answer is read whole, so that its turn is known before the client can return it."""
        search = play.script.search(request)
        place, answer = play.script.place(search), play.script.answer(search, request)
        chat = json.loads(incoming.request) if request.dialect == CHAT.name else None
        turn = await asyncio.to_thread(self._script, chat, play.scenario, place, answer)
        async with self._forward(incoming, body) as response:
            pieces = [piece async for piece in response.pieces]
        text = b"".join(pieces).decode(errors="replace")
        seen = replace(incoming, status=response.status, response=text)
        prompt = await asyncio.to_thread(self._engine.prompt) if _needs_grammar(request) else None
        if prompt is not None:
            play.needs_grammar |= bool(place)
            if not seen.ok:  # the server took the request, and failed on the script's form
                return played(refusal(incoming.url, 403, UNTRIED[GRAMMAR]))
        if place and seen.ok:
            play.turns[place] = turn
        issuer = Party(request.model, "", "", self._contract)
        play.script.remember(search, read_reply(seen, DIALECTS[request.dialect]), issuer)
        return response._replace(pieces=_again(pieces))

    def _script(self, chat: JSON, scenario: Scenario, place: Place | None, answer: Answer) -> _Turn:
        """Set the engine to generate `answer`, or nothing if the template can't write that.

        The turn is derived from a Chat request: the client's own, or else the scenario's.
        """
        chat = chat or self._engine.request_at(scenario, place or Place(1, 1))
        try:
            turn = self._derived(chat, answer)
        except Unwritable as error:
            turn = _Turn(unwritable=str(error))
        self._engine.script(turn.ids)
        return turn

    def _derived(self, request: JSON, answer: Answer) -> _Turn:
        try:
            generated = self._engine.derive(request, answer)
        except Unwritable:
            if not answer.reasoning:
                raise
            # A prompt that has closed the reasoning can only go on without any.
            generated = self._engine.derive(request, replace(answer, reasoning=None))
            return _Turn(generated.ids, THINKING_OFF)
        lost = answer.reasoning and not generated.answer.reasoning
        return _Turn(generated.ids, NOT_WRITTEN if lost else WHOLE)


def _needs_grammar(request: Request) -> bool:
    demands = demands_of(request)
    return demands.must_call or demands.allowed is not None or demands.answer is not None


async def _again(pieces: list[bytes]) -> AsyncIterator[bytes]:
    for piece in pieces:
        yield piece
