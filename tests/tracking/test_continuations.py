"""Gemini's answers that come in parts, as Google's own SDK asks for them and joins them."""

import json
from base64 import b64encode
from dataclasses import replace
from hashlib import sha512
from itertools import product

import pytest
from google import genai
from google.genai import types

from replay import Guard
from replay.dialects import DIALECTS
from replay.model import Exchange
from replay.wire import sse
from tests.support.core import Tracker, chooser, shipped
from tests.support.server import Server
from tests.support.wires import FINAL, FIRST, WIRES, found, judged, said

MODEL = WIRES["gemini"].model
PARTS = (said("Begin.", text="Let me "), said("Go on.", text="look it up."), FIRST)
MODES = [
    *product(["gemini"], ["whole", "streamed", "broken off"], [False]),
    *product(["interactions"], ["whole", "streamed", "broken off"], [False, True]),
]


def token_of(*names):
    return b64encode(sha512(repr(names).encode()).digest()).decode()


class Model:
    """Answers each question in three parts, and a result with the final answer."""

    def __init__(self, dialect, mode):
        self.dialect, self.wire, self.mode, self.exchanges = dialect, WIRES[dialect], mode, []

    def __call__(self, received):
        body = received.body
        token = body.get("continuationToken") or body.get("continuation_token") or ""
        at = next((n + 1 for n in (0, 1) if _same(token, token_of(n))), 0)
        is_final = len(body.get(DIALECTS[self.dialect].history) or ()) > 1
        reply = self.wire.reply(
            self.wire.turn((FINAL if is_final else PARTS[at]).but(reasoning=None))
        )
        text = getattr(self, self.dialect)(reply, None if is_final or at == 2 else token_of(at))
        url = f"https://{self.wire.host}{received.path}"
        self.exchanges.append(Exchange(url, received.content.decode(), 200, text))
        kind = "application/json" if self.mode == "whole" else "text/event-stream"
        return 200, text, {"content-type": kind}

    def gemini(self, reply, token):
        (candidate,) = reply["candidates"]
        if token:
            candidate |= {"finishReason": "CONTINUATION", "continuationToken": token}
            if self.mode == "broken off":
                del candidate["finishReason"]
        return json.dumps(reply) if self.mode == "whole" else sse.event(reply)

    def interactions(self, reply, token):
        reply |= {"id": f"v1_{len(self.exchanges)}", "object": "interaction", "model": MODEL}
        more = {"status": "requires_continuation", "continuation_token": token} if token else {}
        if self.mode == "whole":
            return json.dumps(reply | more)
        *events, _, done = DIALECTS["interactions"].split(reply | {"usage": {}}, None)
        ending = {"id": reply["id"], "status": "completed"} | more
        last = {"event_type": "interaction.completed", "interaction": ending}
        if token and self.mode == "broken off":
            last = {"event_type": "interaction.status_update", "interaction_id": reply["id"]}
            last, done = last | {"status": "in_progress", "continuation_token": token}, ""
        return "".join((*events, sse.event(last), done))


def _same(one, other):
    return one.replace("-", "+").replace("_", "/") == other


def on_gemini(client, stream, store):
    def ask(contents):
        history = [*map(types.Content.model_validate, contents)]
        if not stream:
            return [client.models.generate_content(model=MODEL, contents=history)]
        return list(client.models.generate_content_stream(model=MODEL, contents=history))

    history = WIRES["gemini"].loop()
    parts = [part for chunk in ask(history) for part in chunk.candidates[0].content.parts]
    ask([*history, types.Content(role="model", parts=parts), *WIRES["gemini"].results(FIRST)])


def on_interactions(client, stream, store):
    def ask(history):
        answer = client.interactions.create(model=MODEL, input=history, store=store, stream=stream)
        return list(answer) if stream else answer.model_dump(mode="json", exclude_none=True)

    wire = WIRES["interactions"]
    answer = ask(wire.loop())
    # The SDK hands on a stream's events, and leaves it to the app to make steps of them.
    written = [step for each in PARTS for step in wire.turn(each.but(reasoning=None))]
    ask([*wire.loop(), *(written if stream else answer["steps"]), *wire.results(FIRST)])


@pytest.fixture(scope="module", params=MODES, ids=lambda each: "-".join(map(str, each)))
def loop(request):
    """Three requests for one turn, and one that sends it back."""
    dialect, mode, store = request.param
    server = Server(model := Model(dialect, mode))
    try:
        options = {"base_url": server.url}
        with genai.Client(vertexai=False, api_key="none", http_options=options) as client:
            app = on_gemini if dialect == "gemini" else on_interactions
            app(client, mode != "whole", store)
    finally:
        server.close()
    assert len(model.exchanges) == 4
    return model.exchanges


def losing(exchange, *turns):
    """Return the exchange without the signatures of these parts."""

    def without(value):
        if isinstance(value, list):
            return [each for each in map(without, value) if each != {"type": "thought"}]
        if not isinstance(value, dict):
            return value
        lost = (k for k, v in value.items() for t in turns if _same(str(v), t.signature))
        return {key: without(value[key]) for key in value.keys() - set(lost)}

    return replace(exchange, request=json.dumps(without(json.loads(exchange.request))))


def test_an_intact_turn_passes_as_one_turn_of_one_conversation(loop):
    result = judged(*loop)
    assert (result.verdict, result.findings, result.coverage.unjudged) == ("pass", (), ())
    assert (result.coverage.conversations, result.coverage.values) == (1, 3)


@pytest.mark.parametrize("part", PARTS, ids=["first", "second", "last"])
def test_the_loss_of_any_parts_signature_fails(loop, part):
    assert found(judged(*loop[:3], losing(loop[3], part)), "kind", "severity") == [
        ("dropped", "error")
    ]


def test_a_request_for_more_may_be_sent_again(loop):
    failed = replace(loop[1], status=503, response="{}")
    result = judged(loop[0], failed, loop[1], *loop[1:])
    assert (result.verdict, result.findings) == ("pass", ())


def test_a_turn_whose_beginning_is_not_in_the_log_is_no_pass(loop):
    result = judged(*loop[1:3], losing(loop[3], PARTS[0]))
    assert (result.verdict, result.findings) == ("inconclusive", ())


def test_settling_by_hash_changes_nothing(loop):
    def tally(fast):
        tracker, choose = Tracker(fast=fast), chooser(shipped(), (), ())
        for number in range(8):
            last = losing(loop[3], PARTS[0]) if number % 2 else loop[3]
            for each in (*loop[:3], last):
                tracker.observe(_of_user(each, number), choose)
        tracker.finish()
        return [(each.kind, each.count) for each in tracker.tally.findings], tracker.tally.coverage

    assert tally(fast=True) == tally(fast=False)
    assert tally(fast=True)[0] == [("dropped", 4)]


def _of_user(exchange, number):
    """Give a conversation its own question, call id, signatures and tokens."""
    texts = [*(each.signature for each in (*PARTS, FINAL)), token_of(0), token_of(1)]
    marks = [max(text.replace("+", "/").split("/"), key=len) for text in texts]

    def own(text):
        for mark in (*marks, "high tide", FIRST.calls[0][0]):
            text = text.replace(mark, f"{mark[:-1]}{number}")
        return text

    return replace(exchange, request=own(exchange.request), response=own(exchange.response))


def guarded(exchanges, last):
    with Guard() as guard:
        for each in exchanges:
            passed = guard.restore(each.url, each.request, caller="")
            assert passed.body == each.request.encode()
            passed.remember(200, each.response)
        return guard.restore(last.url, last.request, caller="")


def test_the_guard_forwards_an_intact_turn_as_it_came(loop):
    passed = guarded(loop[:3], loop[3])
    assert (passed.body, passed.missed, passed.failures) == (loop[3].request.encode(), 0, [])


@pytest.mark.parametrize("lost", [PARTS[:1], PARTS[1:2], PARTS], ids=["first", "second", "all"])
def test_the_guard_restores_each_part(loop, lost):
    passed = guarded(loop[:3], losing(loop[3], *lost))
    result = judged(*loop[:3], replace(loop[3], request=passed.body.decode()))
    assert (passed.restored, result.verdict, result.findings) == (1, "pass", ())


def test_the_guard_takes_no_last_part_for_the_whole_turn(loop):
    last = losing(loop[3], *PARTS)
    passed = guarded(loop[1:3], last)
    assert (passed.body, passed.missed) == (last.request.encode(), 1)
