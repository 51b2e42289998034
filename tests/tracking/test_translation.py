"""A value, followed through a gateway that speaks one dialect to its client and another onward."""

from dataclasses import dataclass

import pytest

from tests.support.wires import (
    FINAL,
    FIRST,
    PARALLEL,
    Chat,
    Gemini,
    Messages,
    Responses,
    ask,
    found,
    given,
    judged,
)

PROXY = "127.0.0.1:4000", "harbour-bot"


class Blocks(Chat):
    def state(self, turn):
        block = given(thinking=turn.reasoning, signature=turn.signature)
        blocks = [{"type": "thinking"} | block] if block else None
        return super().state(turn) | given(thinking_blocks=blocks)


class Items(Chat):
    def state(self, turn):
        items = [item for item in Responses().turn(turn) if item["type"] == "reasoning"]
        return super().state(turn) | given(reasoning_items=items or None)


class Details(Chat):
    def state(self, turn):
        entries = [
            {"type": "reasoning.summary", "summary": turn.reasoning},
            {"type": "reasoning.encrypted", "data": turn.signature},
        ]
        return {"reasoning_details": entries} if turn.signature else {}


@dataclass(frozen=True)
class Signed(Chat):
    in_id: bool = False

    def id_of(self, turn, id_):
        signs = self.in_id and turn.signature and id_ == turn.calls[0][0]
        return f"{id_}__thought__{turn.signature}" if signs else id_

    def renamed(self, turn):
        return turn.but(calls=tuple((self.id_of(turn, id_), port) for id_, port in turn.calls))

    def turn(self, turn):
        (message,) = super().turn(self.renamed(turn))
        if turn.signature and not self.in_id:
            holder = message.get("tool_calls", [message])[0]
            holder["extra_content"] = {"google": {"thought_signature": turn.signature}}
        return [message]

    def results(self, turn):
        return super().results(self.renamed(turn))


class Unsigned(Messages):
    def turn(self, turn):
        return super().turn(turn.but(signature=turn.reasoning and ""))


# The client's side, the endpoint's, and the field that a loss is named by.
BRIDGES = {
    "thinking_blocks to Messages": (Blocks(*PROXY), Messages(), "thinking"),
    "reasoning_items to Responses": (Items(*PROXY), Responses(), "encrypted_content"),
    "reasoning_details to Responses": (Details(*PROXY), Responses(), "encrypted_content"),
    "extra_content to Gemini": (Signed(*PROXY), Gemini(), "thoughtSignature"),
    "a call's id to Gemini": (Signed(*PROXY, in_id=True), Gemini(), "thoughtSignature"),
    "Messages to DeepSeek": (Unsigned(*PROXY), Chat(), "reasoning_content"),
}
STOPS = [("outbound", "response"), ("outbound", "request"), ("gateway", "request")]


def bridged(client, endpoint, issued, received, sent, forwarded):
    return judged(
        [ask(client, client.loop(), received), ask(endpoint, endpoint.loop(), issued)],
        [ask(client, client.loop(sent), FINAL), ask(endpoint, endpoint.loop(forwarded), FINAL)],
    )


@pytest.mark.parametrize("turn", [FIRST, PARALLEL], ids=["one call", "parallel"])
@pytest.mark.parametrize("bridge", BRIDGES)
def test_a_value_that_is_translated_both_ways_is_intact(bridge, turn):
    result = bridged(*BRIDGES[bridge][:2], *[turn] * 4)
    assert (result.verdict, result.findings) == ("pass", ())


@pytest.mark.parametrize("kind", ["dropped", "altered"])
@pytest.mark.parametrize("stop", STOPS, ids=" ".join)
@pytest.mark.parametrize("bridge", BRIDGES)
def test_a_loss_is_blamed_on_its_side_of_the_gateway(bridge, stop, kind):
    client, endpoint, field = BRIDGES[bridge]
    cut = FIRST.but(reasoning=FIRST.reasoning[:30], signature=FIRST.signature[:40])
    intact = STOPS.index(stop) + 1
    turns = [FIRST] * intact + [FIRST.bare if kind == "dropped" else cut] * (4 - intact)
    fix = "adapter" if stop == ("outbound", "request") else "gateway"
    assert found(bridged(client, endpoint, *turns), "kind", "hop", "direction", "fix", "field") == [
        (kind, *stop, fix, field)
    ]


@pytest.mark.parametrize("forwarded", [FIRST.but(signature=None), FIRST.bare])
def test_a_gateway_that_hands_on_the_text_without_its_signature_has_lost_it(forwarded):
    unsigned = FIRST.but(signature=None)
    result = bridged(Chat(*PROXY), Messages(), FIRST, unsigned, unsigned, forwarded)
    assert found(result, "kind", "direction", "fix", "field") == [
        ("dropped", "response", "gateway", "signature")
    ]
