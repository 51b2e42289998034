"""Which kept turn a message is taken for, where a wrong choice would restore another's state."""

import base64
import json
import random
import string
import uuid

import pytest

from tests.guard.test_repair import CHAT, CLAUDE, Passing, after, each_wire
from tests.support.core import is_random
from tests.support.wires import FIRST, WIRES, R, ask, said

GEMINI = WIRES["gemini"]
SHORT = said(R, ("call_0", "Oban"))
OTHER = said("Check the tide table first, and then the moon.", *SHORT.calls)
MARKER = {"cache_control": {"type": "ephemeral"}}


def fits(wire, then, now):
    """Each side has a question's changed keys, and a request's parameters."""
    passing = Passing()
    for (keys, parameters), rest in ((then, []), (now, wire.loop(SHORT.bare)[1:])):
        repaired = passing(ask(wire, [wire.loop()[0] | keys, *rest], SHORT, **parameters))
    return bool(repaired.losses)


@each_wire
def test_an_unknown_parameter_is_context_and_a_setting_is_not(wire):
    assert not fits(wire, ({}, {"memory": "a"}), ({}, {"memory": "b"}))
    assert fits(wire, ({}, {"temperature": 1, "metadata": {"trace": "a"}}), ({}, {"stop": ["."]}))


@pytest.mark.parametrize(
    ("name", "key", "written"),
    [
        ("gemini", "cachedContent", '"cachedContents/WHO"'),
        ("gemini", "systemInstruction", '"WHO"'),
        ("gemini", "system_instruction", '{"parts": {"text": "WHO"}}'),
        ("chat", "user", '"WHO"'),
        ("chat", "tools", '[{"type": "function", "function": {"name": "WHO"}}]'),
        ("cohere", "documents", '[{"data": {"cache_control": "WHO"}}]'),
        ("responses", "prompt", '{"id": "pmpt_1", "variables": {"name": "WHO"}}'),
    ],
)
def test_a_parameter_that_holds_context_must_be_the_same(name, key, written):
    ann, bob = (({}, {key: json.loads(written.replace("WHO", who))}) for who in ("ann", "bob"))
    assert (fits(WIRES[name], ann, ann), fits(WIRES[name], ann, bob)) == (True, False)


@pytest.mark.parametrize(
    "written",
    [
        '{"name": "WHO"}',
        '{"content": [{"type": "video_url", "video_url": {"url": "WHO"}}]}',
        '{"content": {"cache_control": "WHO"}}',
        '{"content": "WHO \\ud83d"}',
    ],
)
def test_all_of_a_question_must_be_the_same(written):
    ann, bob = ((json.loads(written.replace("WHO", who)), {}) for who in ("ann", "bob"))
    assert (fits(CHAT, ann, ann), fits(CHAT, ann, bob)) == (True, False)


@pytest.mark.parametrize("wire", [CHAT, CLAUDE])
def test_a_cache_marker_a_null_and_a_text_written_as_a_block_change_nothing(wire):
    block = [{"type": "text", "text": "Hello\n"} | MARKER]
    now = {"content": block, "name": None}, {"system": block, "tools": [wire.tools[0] | MARKER]}
    assert fits(wire, ({"content": "Hello"}, {"system": "Hello"}), now)


def test_a_result_is_known_by_the_place_of_its_call_and_not_by_its_id():
    def history(ids, answered):
        turn = said(R, *zip(ids, ("Wick", "Tain"), strict=True)).bare
        results = zip(answered, ("six", "ten"), strict=True)
        tools = [{"role": "tool", "tool_call_id": id_, "content": text} for id_, text in results]
        return CHAT.loop() + CHAT.turn(turn) + tools

    passing, rest = Passing(), CHAT.loop(SHORT.bare)[1:]
    passing(ask(CHAT, history("ab", "ab"), SHORT))
    losses = [passing(ask(CHAT, history("xy", each) + rest)).losses for each in ("xy", "yx")]
    assert [*map(len, losses)] == [1, 0]


@each_wire
def test_a_turn_with_real_state_of_its_own_is_left_as_it_came(wire):
    items = json.loads(json.dumps(wire.loop(OTHER)).replace('"rs_', '"rs_0'))
    assert after(wire, SHORT, items) == (None, (), ())


@each_wire
def test_own_state_stays_under_an_id_that_looks_random_too(wire):
    items = json.dumps(wire.loop(said(OTHER.reasoning, *FIRST.calls))).replace('"rs_', '"rs_0')
    assert after(wire, FIRST, json.loads(items)) == (None, (), ())


def test_the_reasoning_of_another_turn_is_never_removed():
    passing = Passing()
    passing(ask(CHAT, CHAT.loop(), SHORT))
    passing(ask(CHAT, CHAT.loop(SHORT), OTHER))
    assert passing(ask(CHAT, CHAT.loop(OTHER, SHORT))).body is None


@pytest.mark.parametrize("thinking", [R, R[:20]])
def test_another_signed_block_is_never_removed(thinking):
    question, turn, *results = CLAUDE.loop(FIRST.but(reasoning=thinking))
    other = CLAUDE.turn(OTHER.but(calls=(), text="Let me look."))[0]["content"]
    items = [question, turn | {"content": other + turn["content"]}, *results]
    assert after(CLAUDE, FIRST, items).body is None


@pytest.mark.parametrize(
    ("text", "replaced"),
    [
        (" ", True),
        ("Thinking...", True),
        ("Tool call.", True),
        ("Ask Mallaig.", False),
        ("[reasoning unavailable for this earlier turn]", True),
        ("Reasoning content was not preserved by the client.", True),
        ("No reasoning available for this turn.", True),
        (R[:30], True),
        (R[:30] + "… [truncated]", True),
        (R + R, True),
        (R + " Then answer.", False),
        ("Ask about Oban.", False),
        ("先查潮汐表", False),
        ("I am thinking the port is missing, so try Oban.", False),
    ],
)
def test_only_a_filler_or_a_piece_of_the_reasoning_is_replaced(text, replaced):
    assert bool(after(CHAT, SHORT, CHAT.loop(SHORT.but(reasoning=text))).losses) == replaced


@pytest.mark.parametrize(
    "text",
    [
        "skip_thought_signature_validator",
        base64.b64encode(b"context_engineering_is_the_way_to_go").decode(),
        "A" * 88,
        SHORT.signature[:41],
    ],
)
def test_a_dummy_or_a_piece_of_the_signature_is_replaced(text):
    assert after(GEMINI, SHORT, GEMINI.loop(SHORT.but(signature=text))).losses


@pytest.mark.parametrize(
    "id_",
    [
        "functions.get_order:0",
        "functions.get_order_status:0",
        "chatcmpl-tool-get_order-0",
        "get_order_function_call_0",
        "getOrderFunctionCall12",
        "call_1796000000123_0",
        "call_1796000000123456789",
        "call_20261229T221500123Z_0",
        "00000000-0000-4000-a000-000000000001",
    ],
)
def test_words_counters_and_times_are_not_random(id_):
    assert not is_random(id_, "get_order")


def test_the_ids_that_vendors_draw_are_random():
    chance = random.Random(1)
    for _ in range(200):
        drawn = "".join(chance.choices(string.ascii_letters + string.digits, k=24))
        unique = uuid.UUID(int=chance.getrandbits(128), version=4)
        ids = [f"call_{drawn}", f"toolu_01{drawn[2:]}", f"call_00_{drawn}", f"get_order-{drawn}"]
        ids += [str(unique), f"chatcmpl-tool-{unique.hex}", f"call_{unique.hex[:24]}"]
        assert [each for each in ids if not is_random(each, "get_order")] == []
