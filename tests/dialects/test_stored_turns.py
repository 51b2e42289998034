"""What a dialect writes for the readers of logs and of stored conversations."""

import json

import pytest

from replay.dialects import DIALECTS, Block, is_stream_as_array, request_around
from replay.model import Call

CALL = Call("call_1", "get_tide", '{"port": "Oban"}')
SIGNATURES = {
    "chat": "reasoning",
    "messages": "c2ln",
    "responses": json.dumps({"type": "reasoning", "encrypted_content": "c2ln"}),
    "gemini": "c2ln",
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_stored_turn_reads_back_with_its_state(name):
    dialect = DIALECTS[name]
    thought = Block("Hm.", is_reasoning=True, signature=SIGNATURES[name])
    items = dialect.write_turn([thought, Block("Wait."), Block(call=CALL)])
    (turn,) = dialect.read_request("", {dialect.history: items}).messages
    assert (turn.text, turn.calls) == ("Wait.", (CALL,))
    assert ("Hm." if name == "chat" else "c2ln") in [value.text for value in turn.state]


@pytest.mark.parametrize("name", ["messages", "gemini"])
def test_a_turn_that_litellm_wrote_as_chat_reads_back_with_its_signature(name):
    function = {"name": CALL.name, "arguments": CALL.arguments}
    message = {
        "tool_calls": [{"id": "call_1__thought__c2ln", "function": function}],
        "thinking_blocks": [{"type": "thinking", "thinking": "Hm.", "signature": "c2ln"}],
    }
    as_chat = DIALECTS["chat"].read_reply({"choices": [{"message": message}]}).message
    turn = DIALECTS[name].read_reply(DIALECTS[name].from_chat("m", as_chat)).message
    assert [call.meaning for call in turn.calls] == [CALL.meaning]
    assert "c2ln" in [value.text for value in turn.state]


@pytest.mark.parametrize(
    ("history", "key"),
    [
        ([{"role": "user", "content": "Hi"}], "messages"),
        ([{"role": "user", "parts": []}], "contents"),
        ([{"role": "user", "content": "Hi"}, {"type": "reasoning"}], "input"),
    ],
)
def test_a_bare_history_gets_the_request_of_its_dialect(history, key):
    assert request_around(history) == {key: history}


def test_an_array_of_two_finished_answers_is_no_stream():
    piece, last = {"candidates": [{"content": {}}]}, {"candidates": [{"finishReason": "STOP"}]}
    assert is_stream_as_array([piece, last])
    assert not is_stream_as_array([last, last])
