"""Whose fault a wrong name is, when a gateway stands between the app and the endpoint."""

from dataclasses import replace

import pytest

from replay.model import Hop, Proof, Recording
from tests.support.core import result_of
from tests.support.wires import FIRST, Chat, Messages, ask, found

OLD, NEW = "reasoning_content", "reasoning"
CHAT = Chat("localhost:8000", "m")


def under(*names):
    message, *rest = CHAT.turn(FIRST.bare)
    return [message | dict.fromkeys(names, FIRST.reasoning), *rest]


def chat(name):
    question = CHAT.loop()
    return [*question, *under(name), *CHAT.results(FIRST)]


def through_a_gateway(first, second, forwarded, proofs=()):
    inner = ask(CHAT, CHAT.loop(), under(NEW)), ask(CHAT, chat(forwarded))
    exchanges = []
    for at, (app, gateway) in enumerate(zip((first, second), inner, strict=True)):
        exchanges.append(replace(app, hop="outbound", started=at, ended=at + 0.9))
        exchanges.append(replace(gateway, hop="gateway", started=at + 0.1, ended=at + 0.8))
    hops = Hop("outbound", tap=True), Hop("gateway", tap=True)
    recording = Recording("live", {"contract": "vllm"}, tuple(exchanges), (), hops, proofs=proofs)
    return found(result_of(recording), "kind", "hop", "fix")


@pytest.mark.parametrize(
    ("given", "forwarded", "expected"),
    [
        ([OLD], OLD, [("renamed", "gateway", "gateway")]),
        ([OLD], NEW, []),
        ([NEW], OLD, [("renamed", "outbound", "adapter")]),
        ([NEW, OLD], OLD, [("renamed", "outbound", "adapter")]),
    ],
)
def test_an_app_may_return_the_name_that_the_gateway_gave_it(given, forwarded, expected):
    app = ask(CHAT, CHAT.loop(), under(*given)), ask(CHAT, chat(OLD))
    assert through_a_gateway(*app, forwarded) == expected


def test_a_gateway_that_translates_answers_for_the_name():
    wire = Messages("localhost:4000", "m")
    app = ask(wire, wire.loop(), FIRST), ask(wire, wire.loop(FIRST))
    assert through_a_gateway(*app, OLD) == [("renamed", "gateway", "gateway")]


@pytest.mark.parametrize(("given", "fix"), [(OLD, "gateway"), (NEW, "adapter")])
def test_a_name_that_misses_the_prompt_is_the_fault_of_whoever_chose_it(given, fix):
    app = ask(CHAT, CHAT.loop(), under(given)), ask(CHAT, chat(OLD))
    proofs = (Proof("1.1", (OLD,), reached=False, better_name=NEW),)
    assert through_a_gateway(*app, OLD, proofs) == [("ignored", "endpoint", fix)]
