"""How a turn's trip describes each form in which the turn may come back."""

import pytest

from replay.model import Snapshot
from tests.support.core import result_of_log
from tests.support.crowd import checked
from tests.support.wires import (
    FINAL,
    FIRST,
    PARALLEL,
    SECOND,
    Chat,
    Gemini,
    Messages,
    Ollama,
    OpenRouter,
    R,
    Responses,
    ask,
    judged,
)

HOST = "models.example"
CHAT, MESSAGES, ROUTER, OLLAMA = Chat(HOST), Messages(HOST), OpenRouter(HOST), Ollama(HOST)
RESPONSES = Responses(HOST)
SIGNATURE, OTHER = FIRST.signature, "Unrelated words stand in this place."
NEW_ID = FIRST.but(calls=(("app_1", "Oban"),))


def chat(**fields):
    return [CHAT.turn(FIRST.bare)[0] | fields]


def listed(*texts, **fields):
    entries = [{"type": "reasoning.text", "text": t, "index": n} for n, t in enumerate(texts)]
    return chat(reasoning=R, reasoning_details=[each | fields for each in entries])


def blocks(*leading):
    (message,) = MESSAGES.turn(FIRST.bare)
    return [message | {"content": [*leading, *message["content"]]}]


def thinking(**fields):
    return {"type": "thinking", "thinking": R} | fields


def calling(name):
    (call,) = CHAT.turn(FIRST)[0]["tool_calls"]
    return chat(tool_calls=[call | {"function": call["function"] | {"name": name}}])


ENTRY = {"type": "reasoning.text", "text": R, "index": 0}
SIGNED = MESSAGES.turn(FIRST)
EMPTY = chat(reasoning_content="")
REDACTED = [{"type": "redacted_thinking", "data": each.signature} for each in (FIRST, SECOND)]

SENT = {
    "a call under a new id": (CHAT, CHAT.turn(FIRST), CHAT.turn(NEW_ID), "a call id was rewritten"),
    "a new id, where ids may be left out": (
        OLLAMA,
        OLLAMA.turn(FIRST),
        OLLAMA.turn(NEW_ID),
        "a call id was rewritten",
    ),
    "a call to another tool": (CHAT, chat(), calling("wind"), "a call's name or arguments changed"),
    "null under the issued name": (
        ROUTER,
        chat(reasoning=R),
        chat(reasoning=None),
        "reasoning set to null",
    ),
    "null under another name for reasoning": (
        CHAT,
        CHAT.turn(FIRST),
        chat(thinking=None),
        "reasoning set to null",
    ),
    "null in place of the whole list": (
        ROUTER,
        chat(reasoning_details=[ENTRY]),
        chat(reasoning_details=None),
        "reasoning set to null",
    ),
    "null under the issued name, within another field": (
        ROUTER,
        chat(reasoning=R),
        chat(extra={"reasoning": None}),
        "reasoning set to null",
    ),
    "other words": (
        CHAT,
        CHAT.turn(FIRST),
        chat(reasoning_content=OTHER),
        "placeholder of 36 characters",
    ),
    "a full stop": (CHAT, CHAT.turn(FIRST), chat(reasoning_content="."), 'placeholder "."'),
    "empty reasoning left out": (CHAT, EMPTY, chat(), "reasoning dropped"),
    "blank reasoning between tags": (
        CHAT,
        chat(reasoning_content="\n"),
        chat(content="<think>\n</think>"),
        "reasoning moved into content",
    ),
    "other words in the list, beside the whole text": (
        ROUTER,
        listed(R),
        listed(OTHER),
        "reasoning altered: 46 characters became 36",
    ),
    "one entry of the list kept only as the plain text": (
        ROUTER,
        listed(R, OTHER),
        listed(OTHER),
        "reasoning wrapped in other data",
    ),
    "a dummy signature in the list, beside the whole text": (
        ROUTER,
        listed(R, signature=SIGNATURE),
        listed(None, signature="c2ln"),
        "placeholder of 4 characters",
    ),
    "a signature under another name": (
        MESSAGES,
        SIGNED,
        blocks(thinking(data=SIGNATURE)),
        "sent as content, but the endpoint reads thinking",
    ),
    "a longer text in a signature's place": (
        MESSAGES,
        SIGNED,
        blocks(thinking(signature="x" * 100)),
        "placeholder of 100 characters",
    ),
    "a signature with a prefix": (
        ROUTER,
        listed(R, signature=SIGNATURE),
        listed(R, signature=f"v1:{SIGNATURE}"),
        "signature altered: 88 characters became 91",
    ),
    "one of two encrypted blocks left out": (
        MESSAGES,
        blocks(*REDACTED),
        blocks(REDACTED[0]),
        "encrypted content dropped",
    ),
}


@pytest.mark.parametrize(("wire", "issued", "sent", "note"), SENT.values(), ids=SENT)
def test_a_change_on_the_wire_is_told_as_what_it_is(wire, issued, sent, note):
    later = ask(wire, wire.loop() + sent + wire.results(FIRST))
    result = checked(ask(wire, wire.loop(), issued), later)
    assert [each.trip[-1].note for each in result.findings] == [note]


@pytest.mark.parametrize(
    ("turns", "note"),
    [
        ([FIRST], "call 2 of 2 is gone"),
        ([FIRST, SECOND.bare], "call 2 of 2 is in a message of its own"),
    ],
)
def test_a_missing_call_is_looked_for_in_the_other_messages(turns, note):
    sent = [item for each in turns for item in CHAT.turn(each)] + CHAT.results(PARALLEL)
    result = checked(ask(CHAT, CHAT.loop(), PARALLEL), ask(CHAT, CHAT.loop() + sent))
    assert [each.trip[-1].note for each in result.findings] == [note]


@pytest.mark.parametrize("wire", [CHAT, MESSAGES, RESPONSES, OLLAMA, Gemini(HOST)], ids=repr)
def test_a_lost_call_is_not_taken_for_the_same_call_of_an_earlier_turn(wire):
    result = checked(
        ask(wire, wire.loop(), SECOND),
        ask(wire, wire.loop(SECOND), PARALLEL),
        ask(wire, wire.loop(SECOND, PARALLEL.but(calls=FIRST.calls))),
    )
    found = [(each.severity, each.trip[-1].note) for each in result.findings]
    assert ("error", "call 2 of 2 is gone") in found


EQUAL = FIRST.but(calls=(*FIRST.calls, ("call_0d8e6f4a2c1b", "Oban")))


def with_one_call(wire, issued, answered, prompt="Tide?"):
    """Return a loop in which only the first call comes back, with the results of `answered`."""
    question = wire.loop(prompt=prompt)
    sent = wire.turn(issued.but(calls=issued.calls[:1])) + wire.results(answered)
    return ask(wire, question, issued), ask(wire, question + sent, FINAL)


@pytest.mark.parametrize("wire", [CHAT, MESSAGES, OLLAMA, Gemini(HOST)], ids=repr)
@pytest.mark.parametrize(
    ("answered", "found"),
    [(FIRST, ("warning", "dropped")), (EQUAL, ("error", "pairing"))],
)
def test_losing_an_equal_call_is_an_error_only_if_its_result_stays(wire, answered, found):
    result = checked(*with_one_call(wire, EQUAL, answered))
    assert [(each.severity, each.kind) for each in result.findings] == [found]


def test_merged_calls_in_a_log_do_not_vouch_for_a_lost_one(tmp_path):
    turns = [*[EQUAL] * 20, PARALLEL]
    loops = (
        with_one_call(CHAT, each.but(reasoning=f"{R} {at}"), FIRST, f"Tide {at}?")
        for at, each in enumerate(turns)
    )
    result = result_of_log(tmp_path / "log.jsonl", [each for loop in loops for each in loop])
    found = {(each.severity, each.count) for each in result.findings}
    assert found == {("warning", 20), ("error", 1)}


def test_a_text_that_is_first_seen_in_the_next_turn_is_one_finding():
    first = FIRST.but(text="One moment.")
    moved = MESSAGES.loop(FIRST, SECOND.but(text=first.text))
    result = checked(
        ask(MESSAGES, MESSAGES.loop(), first),
        ask(MESSAGES, MESSAGES.loop(first), SECOND),
        ask(MESSAGES, moved, FINAL),
    )
    assert [(each.kind, each.field) for each in result.findings] == [("dropped", "text")]


@pytest.mark.parametrize("wire", [CHAT, OLLAMA, Gemini(HOST)], ids=repr)
def test_three_calls_that_each_come_back_in_a_message_are_split_and_not_lost(wire):
    turn = FIRST.but(calls=(*PARALLEL.calls, ("call_5b1d9e3f7a2c", "Wick")))
    parts = FIRST, *(turn.bare.but(calls=(call,)) for call in turn.calls[1:])
    result = checked(ask(wire, wire.loop(SECOND), turn), ask(wire, wire.loop(SECOND, *parts)))
    assert [each.kind for each in result.findings if each.field == "tool_calls"] == ["order"]


def test_two_encrypted_blocks_in_each_others_place_fail():
    later = ask(MESSAGES, MESSAGES.loop() + blocks(*reversed(REDACTED)) + MESSAGES.results(FIRST))
    result = checked(ask(MESSAGES, MESSAGES.loop(), blocks(*REDACTED)), later)
    assert [(each.kind, each.severity) for each in result.findings] == [("order", "error")]


def test_another_entry_of_the_same_turn_is_no_damaged_copy_of_its_reasoning():
    summary = {"type": "reasoning.summary", "summary": OTHER, "index": 1}
    issued, sent = (
        chat(reasoning=R, reasoning_details=each) for each in ([ENTRY, summary], [summary])
    )
    later = ask(ROUTER, ROUTER.loop() + sent + ROUTER.results(FIRST))
    assert checked(ask(ROUTER, ROUTER.loop(), issued), later).verdict == "pass"


def own(**fields):
    """Return the turn in an app's own shape."""
    call = {"id": FIRST.calls[0][0], "name": "tide", "args": {"port": "Oban"}}
    return {"type": "ai", "tool_calls": [call]} | fields


OTHER_CALL = {"tool_calls": [{"id": "call_9", "name": "wind", "args": {}}]}

HELD = {
    "reasoning in an item of its own": (CHAT, [{"thought": R}, own()], None),
    "encrypted content behind a prefix": (
        RESPONSES,
        RESPONSES.turn(FIRST.but(signature=f"v1:{SIGNATURE}")),
        None,
    ),
    "reasoning on another call": (CHAT, [own(), OTHER_CALL | {"thought": R}], "order"),
    "only the signature, where reasoning belongs": (
        MESSAGES,
        [own(reasoning=SIGNATURE)],
        "dropped",
    ),
    "a signature on another message of the model": (
        Gemini(HOST),
        [own(reasoning=R), {"role": "assistant", "signature": SIGNATURE}],
        "order",
    ),
    "a signature on another call": (
        Gemini(HOST),
        [own(reasoning=R), OTHER_CALL | {"signature": SIGNATURE}],
        "order",
    ),
    "the reasoning where the signature belongs": (ROUTER, [own(signature=R)], "placeholder"),
}


@pytest.mark.parametrize(("wire", "held", "fault"), HELD.values(), ids=HELD)
def test_a_change_within_the_app_is_told_as_what_it_is(wire, held, fault):
    memory = Snapshot("memory", wire.loop() + held)
    result = judged(ask(wire, wire.loop(), FIRST), memory, ask(wire, wire.loop(FIRST.bare)))
    assert [each.fault for each in result.findings[0].trip if each.hop == "memory"] == [fault]


@pytest.mark.parametrize(
    "held",
    [
        pytest.param({"thought": R, "ref": FIRST.calls[0][0]}, id="with no role and no call"),
        pytest.param(
            own(
                thought=R,
                ref=FIRST.calls[0][0],
                tool_calls=[{"name": "tide", "args": {"port": "Oban"}}],
            ),
            id="beside its call",
        ),
    ],
)
def test_a_hop_that_keeps_an_id_under_its_own_name_is_not_blamed_for_a_new_id(held):
    memory = Snapshot("memory", [*CHAT.loop(), held])
    result = judged(ask(CHAT, CHAT.loop(), FIRST), memory, ask(CHAT, CHAT.loop(NEW_ID)))
    (finding,) = result.findings
    assert [(each.hop, each.fault) for each in finding.trip[-2:]] == [
        ("memory", None),
        ("outbound", "altered"),
    ]


def test_a_hop_that_keeps_only_the_reasoning_is_blamed_for_the_missing_call():
    memory = Snapshot("memory", [*CHAT.loop(), {"thought": R}])
    later = ask(CHAT, CHAT.loop() + chat(reasoning_content=R, tool_calls=[]) + CHAT.results(FIRST))
    result = judged(ask(CHAT, CHAT.loop(), FIRST), memory, later)
    assert [(each.kind, each.hop) for each in result.findings] == [("pairing", "memory")]
