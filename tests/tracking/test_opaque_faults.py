"""The kinds of fault that people report, in the dialects whose state is signed or encrypted."""

import json
from dataclasses import replace

import pytest

from replay.model import Recording, Scenario, Snapshot
from tests.support.core import result_of
from tests.support.wires import (
    FINAL,
    FIRST,
    PARALLEL,
    SECOND,
    SIGNING,
    Chat,
    Converse,
    Gemini,
    Messages,
    OpenRouter,
    R,
    Responses,
    ask,
    found,
    judged,
)

FIXES = {"sdk": "sdk", "memory": "memory", "db": "storage", "outbound": "adapter"}
FIXES |= {"gateway": "gateway"}
STATE = {
    "converse": "reasoningContent",
    "messages": "thinking",
    "responses": "encrypted_content",
    "gemini": "thoughtSignature",
    "openrouter": "reasoning_details",
}
SIGNATURE = STATE | {"messages": "signature", "converse": "signature"}
EMPTY = FIRST.but(reasoning="")
each_wire = pytest.mark.parametrize("name", SIGNING)
each_hop = pytest.mark.parametrize("hop", FIXES)


def planted(wire, issued, histories, answer=FINAL):
    """`histories` is what the named hops make of the history. Each later hop hands that on."""
    held, items = [], wire.loop(issued)
    for hop in FIXES:
        held.append(items := histories.get(hop, items))
    return judged(
        [ask(wire, wire.loop(), issued)] * 2,
        *map(Snapshot, FIXES, held[:3]),
        [ask(wire, each, answer) for each in held[3:]],
    )


def edited(items, old, new):
    assert old in json.dumps(items)
    return json.loads(json.dumps(items).replace(old, new))


def nulled(wire):
    items = wire.loop(FIRST)
    if isinstance(wire, OpenRouter):
        return [items[0], items[1] | {"reasoning": None, "reasoning_details": None}, items[2]]
    return edited(items, f'"{FIRST.signature}"', "null")


def returning(turn):
    return lambda wire: wire.loop(turn)


# What is issued, the history that the hop makes of it, the kind, and the field.
FAULTS = {
    "rebuilt": (FIRST, returning(FIRST.bare), "dropped", STATE),
    "rebuilt with null": (FIRST, nulled, "nulled", SIGNATURE),
    "signature lost in a merge": (
        PARALLEL,
        returning(PARALLEL.but(signature=None)),
        "dropped",
        SIGNATURE,
    ),
    "signature repeated in a merge": (
        FIRST,
        returning(FIRST.but(signature=FIRST.signature * 2)),
        "altered",
        SIGNATURE,
    ),
    "signature shortened": (
        FIRST,
        returning(FIRST.but(signature=f"{FIRST.signature[:4]}…{FIRST.signature[-4:]}")),
        "altered",
        SIGNATURE,
    ),
    "signature cut": (
        FIRST,
        returning(FIRST.but(signature=FIRST.signature[:40])),
        "altered",
        SIGNATURE,
    ),
    "signature emptied": (FIRST, returning(FIRST.but(signature="")), "emptied", SIGNATURE),
    "empty taken for absent": (EMPTY, returning(FIRST.bare), "dropped", SIGNATURE),
    "filler": (FIRST, returning(FIRST.but(signature="(no notes kept)")), "placeholder", SIGNATURE),
}


@each_wire
@each_hop
@pytest.mark.parametrize("fault", FAULTS)
def test_a_loss_is_one_finding_at_its_hop(name, hop, fault):
    issued, history, kind, fields = FAULTS[fault]
    for answer in (FINAL, "Invalid signature"):
        result = planted(SIGNING[name], issued, {hop: history(SIGNING[name])}, answer)
        assert found(result, "kind", "hop", "fix", "field", "severity") == [
            (kind, hop, FIXES[hop], fields[name], "error")
        ]


@each_wire
def test_an_intact_loop_passes(name):
    for issued in (FIRST, PARALLEL, EMPTY):
        result = planted(SIGNING[name], issued, {})
        assert (result.verdict, result.findings) == ("pass", ())


@each_hop
@pytest.mark.parametrize("name", ["messages", "openrouter"])
@pytest.mark.parametrize(
    ("returned", "kind"),
    [
        (FIRST.bare.but(text=f"<think>{R}</think>"), "moved"),
        (FIRST.but(reasoning=R[:12]), "altered"),
        (FIRST.but(reasoning="(no notes kept)"), "placeholder"),
    ],
)
def test_signed_text_must_come_back_too(name, hop, returned, kind):
    result = planted(SIGNING[name], FIRST, {hop: SIGNING[name].loop(returned)})
    assert found(result, "kind", "hop", "fix", "field") == [(kind, hop, FIXES[hop], STATE[name])]


@each_wire
@pytest.mark.parametrize("hop", ["outbound", "gateway"])
def test_a_signature_under_a_name_that_is_not_read_is_renamed(name, hop):
    items = edited(SIGNING[name].loop(FIRST), f'"{SIGNATURE[name]}"', '"kept"')
    result = planted(SIGNING[name], FIRST, {hop: items})
    assert found(result, "kind", "hop", "fix", "field") == [
        ("renamed", hop, FIXES[hop], SIGNATURE[name])
    ]


@each_hop
def test_fragments_that_are_kept_apart_are_altered(hop):
    items = OpenRouter().loop(FIRST)
    pieces = [{"text": R[:6]}, {"text": R[6:]}, {"signature": FIRST.signature}]
    items[1]["reasoning_details"] = [{"type": "reasoning.text", "index": 0} | p for p in pieces]
    result = planted(OpenRouter(), FIRST, {hop: items})
    assert found(result, "kind", "hop", "fix") == [("altered", hop, FIXES[hop])]


@each_wire
def test_a_gateway_that_damages_the_response_is_blamed_in_that_direction(name):
    wire, damaged = SIGNING[name], FIRST.but(signature=FIRST.signature * 2)
    result = judged(
        [ask(wire, wire.loop(), damaged), ask(wire, wire.loop(), FIRST)],
        [ask(wire, wire.loop(damaged))] * 2,
    )
    assert found(result, "kind", "fix", "direction") == [("altered", "gateway", "response")]


def parted(wire):
    if isinstance(wire, OpenRouter):
        return (
            wire.user("When is high tide?")
            + wire.turn(FIRST.but(calls=()))
            + wire.loop(FIRST.bare)[1:]
        )
    items = wire.loop(FIRST)
    if isinstance(wire, Responses):
        items[1:3] = items[2], items[1]
    elif isinstance(wire, Messages | Converse):
        items[1]["content"].reverse()
    else:
        thought, call = items[1]["parts"]
        thought["thoughtSignature"] = call.pop("thoughtSignature")
    return items


def early_result(wire):
    return wire.loop() + wire.results(FIRST) + wire.turn(FIRST)


def wrong_result(wire):
    wrong = edited(
        wire.results(FIRST), *("tide", "wind") if isinstance(wire, Gemini) else ("7f3a", "9999")
    )
    return wire.loop() + wire.turn(FIRST) + wrong


def call_filtered(wire):
    return wire.loop() + wire.turn(FIRST.but(calls=(), text="One moment.")) + wire.results(FIRST)


@each_wire
@pytest.mark.parametrize("hop", ["memory", "outbound", "gateway"])
@pytest.mark.parametrize(
    ("history", "kind"),
    [
        (parted, "order"),
        (early_result, "order"),
        (wrong_result, "pairing"),
        (call_filtered, "pairing"),
    ],
)
def test_order_and_pairing_are_the_messages_to_fix(name, hop, history, kind):
    result = planted(SIGNING[name], FIRST, {hop: history(SIGNING[name])}, "Bad request")
    assert found(result, "kind", "hop", "fix") == [(kind, hop, "messages")]


@each_wire
def test_a_filler_that_hides_an_earlier_loss_is_named(name):
    wire = SIGNING[name]
    filled = wire.loop(FIRST.but(reasoning="(no notes kept)", signature="(no notes kept)"))
    result = planted(wire, FIRST, {"db": wire.loop(FIRST.bare), "gateway": filled})
    assert found(result, "kind", "hop", "masked_at") == [("dropped", "db", "gateway")]


@each_wire
@pytest.mark.parametrize("hop", ["outbound", "gateway"])
def test_a_signature_sent_to_another_providers_model_is_forbidden(name, hop):
    wire = SIGNING[name]
    other = replace(wire, model="kimi-k3")
    taps = [ask(each, wire.loop(FIRST)) for each in (other if hop == "outbound" else wire, other)]
    result = judged([ask(wire, wire.loop(), FIRST)] * 2, taps)
    assert found(result, "kind", "hop", "fix", "severity") == [
        ("forbidden", hop, FIXES[hop], "error")
    ]


@each_wire
def test_an_alias_does_not_excuse_a_loss(name):
    wire = SIGNING[name]
    alias = replace(wire, host="127.0.0.1:4000", model="harbour-bot")
    result = judged(
        [ask(each, wire.loop(), FIRST) for each in (alias, wire)],
        [ask(each, wire.loop(FIRST.bare)) for each in (alias, wire)],
    )
    assert found(result, "kind", "hop", "fix") == [("dropped", "outbound", "adapter")]


@each_wire
def test_reasoning_left_in_the_answers_text_is_the_endpoints_fault(name):
    wire = SIGNING[name]
    leaked = FINAL.bare.but(text=f"<think>{R}</think>High tide is at six.")
    result = planted(wire, FIRST, {}, leaked)
    assert found(result, "kind", "fix", "direction") == [("moved", "endpoint", "response")]


def test_a_block_that_the_endpoint_says_it_dropped_is_ignored():
    wire = Messages()
    change = {"type": "thinking_dropped", "path": "messages.1.content.0", "reason": "model"}
    answer = [wire.turn(FINAL)[0] | {"input_transformations": [change]}]
    result = planted(wire, FIRST, {}, answer)
    assert found(result, "kind", "fix", "severity") == [("ignored", "endpoint", "error")]


def test_a_forced_call_with_thinking_on_is_a_parameter():
    forced = {
        "thinking": {"type": "enabled", "budget_tokens": 1024},
        "tool_choice": {"type": "any"},
    }
    result = judged(ask(Messages(), Messages().loop(), "Thinking may not be enabled", **forced))
    assert found(result, "kind", "fix") == [("parameter", "parameters")]


def test_an_id_that_was_never_stored_is_a_parameter():
    result = planted(Responses(), FIRST.but(signature=None), {}, "Items are not persisted")
    assert found(result, "kind", "fix", "field", "severity") == [
        ("parameter", "parameters", "store", "error")
    ]


@pytest.mark.parametrize("hop", ["outbound", "gateway"])
@pytest.mark.parametrize("change", [{"system": "Time: 09:01"}, {"tools": Messages.tools * 2}])
def test_a_changed_context_is_a_fault_only_where_the_contract_binds_it(hop, change):
    def under(wire, answer):
        before = {"system": "Time: 09:00"}
        sent = (before | change if hop == "outbound" else before, before | change)
        return judged(
            [ask(wire, wire.loop(), FIRST, **before)] * 2,
            [ask(wire, wire.loop(FIRST), answer, **each) for each in sent],
        )

    bound = under(Messages(model="claude-opus-5-5"), "bound to a different conversation")
    assert found(bound, "kind", "hop", "fix", "field") == [("context", hop, FIXES[hop], *change)]
    assert under(Messages(), FINAL).findings == ()


def loop_of(wire, issued, *returned, to=None, **parameters):
    return [
        ask(wire, wire.loop(), issued, **parameters),
        ask(to or wire, [item for items in returned for item in items], **parameters),
    ]


def rewritten(wire, old, new):
    return loop_of(wire, FIRST, edited(wire.loop(FIRST), old, new))


def resorted(wire):
    first, second = loop_of(wire, FIRST, wire.loop(FIRST))
    text = json.dumps(json.loads(second.request), sort_keys=True, indent=1)
    return [
        first,
        replace(second, request=text.replace("Oban", r"\u004fban").replace('\\": ', '\\":')),
    ]


def finished(wire, *returned):
    return [
        *loop_of(wire, FIRST, wire.loop(FIRST)),
        ask(wire, [i for r in returned for i in r], SECOND),
    ]


def retried(wire):
    first, second = loop_of(wire, FIRST, wire.loop(FIRST))
    title = ask(wire, wire.user("Give this chat a title."), FINAL.bare.but(text="Tides"), tools=[])
    return [first, replace(second, status=503, response=""), title, second]


def switched(wire):
    other = Chat("api.openai.com", "gpt-4.1")
    return loop_of(wire, FIRST, other.loop(FIRST.bare), to=other)


def stored(*items):
    return loop_of(
        Responses(), FIRST, Responses().loop(), items, Responses().loop(FIRST)[2:], store=True
    )


def continued(wire, **parameters):
    return [ask(wire, wire.loop(), FIRST), ask(wire, wire.results(FIRST), **parameters)]


ANYWHERE = {
    "keys, escapes and arguments": resorted,
    "a retry and a title": retried,
    "old turns trimmed": lambda w: finished(w, w.user("And Mallaig?")),
    "a signature with no text": lambda w: loop_of(w, EMPTY, w.loop(EMPTY)),
    "parallel calls": lambda w: loop_of(w, PARALLEL, w.loop(PARALLEL)),
    "left out after a switch": switched,
}
SYSTEM = [{"role": "system", "content": "Be brief."}]
ITEM = Responses().turn(FIRST)[0]
EMPTY_THINKING = FIRST.bare.but(calls=(("call_00_ET_7f3a9c1e5b2d", "Oban"),))
IN_TAGS = FIRST.bare.but(text=f"<think>{R}</think>")
MINIMAX, OPENAI = Chat("api.minimax.io", "MiniMax-M2"), Chat("api.openai.com", "gpt-5")
OLD_CLAUDE, UNSIGNED = Messages(model="claude-sonnet-4-5"), FIRST.but(signature=None)
HARMLESS = {
    f"{what}, {name}": steps(wire)
    for what, steps in ANYWHERE.items()
    for name, wire in SIGNING.items()
} | {
    "a system prompt in front": loop_of(Responses(), FIRST, SYSTEM, Responses().loop(FIRST)),
    "an empty string": loop_of(Chat(), EMPTY, Chat().loop(EMPTY)),
    "not needed from finished turns": finished(
        OLD_CLAUDE, OLD_CLAUDE.loop(FIRST.bare, FINAL.bare), OLD_CLAUDE.user("And Mallaig?")
    ),
    "empty thinking": loop_of(Chat(), EMPTY_THINKING, Chat().loop(EMPTY_THINKING)),
    "a step without thinking": loop_of(Messages(), FIRST.bare, Messages().loop(FIRST.bare)),
    "previous_response_id": continued(Responses(), previous_response_id="resp_1"),
    "conversation": continued(Responses(), conversation="conv_1"),
    "previous_message_id": continued(Messages(), thread={"previous_message_id": "msg_1"}),
    "stored, by id": stored({"type": "reasoning", "id": ITEM["id"], "summary": []}),
    "stored, by reference": stored({"type": "item_reference", "id": ITEM["id"]}),
    "no way back": loop_of(OPENAI, FIRST.bare, OPENAI.loop(FIRST.bare)),
    "excluded": loop_of(
        OpenRouter(), FIRST.bare, OpenRouter().loop(FIRST.bare), reasoning={"exclude": True}
    ),
    "base64url": rewritten(
        Gemini(), FIRST.signature, FIRST.signature.translate(str.maketrans("+/", "-_", "="))
    ),
    "snake case": rewritten(Gemini(), "thoughtSignature", "thought_signature"),
    "tags as the native form": loop_of(MINIMAX, IN_TAGS, MINIMAX.loop(IN_TAGS)),
    "unsigned text under its alias": loop_of(OpenRouter(), UNSIGNED, Chat().loop(UNSIGNED)),
    "a plain alias beside the list": rewritten(
        OpenRouter(), '"reasoning":', '"reasoning_content":'
    ),
}


@pytest.mark.parametrize("steps", HARMLESS.values(), ids=HARMLESS)
def test_what_is_harmless_passes_with_no_finding(steps):
    result = judged(*steps)
    assert (result.verdict, found(result, "kind", "detail")) == ("pass", [])


@pytest.mark.parametrize("hop", ["outbound", "gateway"])
def test_a_field_that_the_endpoint_forbids_is_best_left_out(hop):
    issuer, wire = Chat(), Chat("api.mistral.ai", "magistral-medium-latest")
    kept, bare = wire.loop(FIRST), wire.loop(FIRST.bare)

    def sent(*histories, answer):
        return judged(
            [ask(issuer, issuer.loop(), FIRST)] * 2, [ask(wire, each, answer) for each in histories]
        )

    refused = sent(kept if hop == "outbound" else bare, kept, answer="extra_forbidden")
    assert found(refused, "kind", "hop", "fix") == [("forbidden", hop, FIXES[hop])]
    assert sent(bare, bare, answer=FINAL.bare).findings == ()


def test_a_turn_that_no_model_made_is_no_loss():
    wire, invented = Gemini(), SECOND.bare
    scenario = Scenario("invented", steps=())
    exchanges = (
        ask(wire, wire.loop(), FIRST),
        replace(ask(wire, wire.loop(FIRST, invented), "missing a thought_signature"), started=1),
    )
    result = result_of(Recording("live", {}, exchanges, scenario=scenario))
    assert found(result, "kind", "fix") == [("pairing", "messages")]
