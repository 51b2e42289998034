"""Claude's blocks that are no part of the turn: those that were cut, and those of a fallback."""

import json
from dataclasses import replace

import pytest

from replay import Guard
from replay.wire import sse
from tests.support.wires import FINAL, FIRST, SECOND, WIRES, ask, judged

CLAUDE = WIRES["messages"]
(THINKING, CALL), (OTHER_THINKING, OTHER_CALL) = (
    CLAUDE.turn(each)[0]["content"] for each in (FIRST, SECOND)
)
FALLBACK = {"type": "fallback", "from": {"model": "one"}, "to": {"model": "another"}}
SEARCH = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {}}
FOUND = {"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": []}
CUT = {"incomplete": True}
ANSWERS = {
    "cut thinking": ([OTHER_THINKING | CUT], []),
    "a cut call": ([OTHER_CALL | CUT], []),
    "a cut block and a fallback": ([OTHER_THINKING | CUT, FALLBACK], [FALLBACK]),
    "a declined call": ([OTHER_THINKING, OTHER_CALL, SEARCH, FALLBACK], [FALLBACK]),
    "a search before it": ([OTHER_THINKING, SEARCH, FOUND, FALLBACK], [SEARCH, FOUND, FALLBACK]),
}
each_answer = pytest.mark.parametrize("streamed, kept", ANSWERS.values(), ids=ANSWERS)


def first_exchange(blocks, last=(THINKING, CALL)):
    events, index = [sse.typed_event("message_start", message={"role": "assistant"})], 0
    for block in [*blocks, *last]:
        opening = {key: block[key] for key in block if key != "incomplete"}
        events.append(sse.typed_event("content_block_start", index=index, content_block=opening))
        cut = "incomplete" in block
        if cut:
            delta = {"type": "thinking_delta", "thinking": " And"}
            events.append(sse.typed_event("content_block_delta", index=index, delta=delta))
        events.append(sse.typed_event("content_block_stop", index=index, incomplete=cut))
        index += not cut
    events.append(sse.typed_event("message_delta", delta={"stop_reason": "tool_use"}))
    return replace(ask(CLAUDE, CLAUDE.loop(), FIRST), response="".join(events))


def next_exchange(*blocks):
    turn = {"role": "assistant", "content": blocks}
    return ask(CLAUDE, [*CLAUDE.loop(), turn, *CLAUDE.results(FIRST)], FINAL)


@each_answer
def test_the_guard_puts_back_only_what_belongs_to_the_turn(streamed, kept):
    first, whole = first_exchange(streamed), next_exchange(*kept, THINKING, CALL).request
    with Guard() as guard:
        assert guard.restore(first.url, first.request, caller="").remember(200, first.response)
        assert guard.restore(first.url, whole, caller="").body == whole.encode()
        restored = guard.restore(first.url, next_exchange(*kept, CALL).request, caller="")
    assert json.loads(restored.body) == json.loads(whole)


@each_answer
def test_only_what_belongs_to_the_turn_must_come_back(streamed, kept):
    whole = judged(first_exchange(streamed), next_exchange(*kept, THINKING, CALL))
    lossy = judged(first_exchange(streamed), next_exchange(*kept, CALL))
    assert (whole.verdict, whole.findings, lossy.verdict) == ("pass", (), "fail")


@pytest.mark.parametrize("before, verdict", [("Hm. And", "pass"), ("Not that.", "fail")])
def test_a_cut_block_may_come_back_joined_to_the_block_that_resumed_it(before, verdict):
    paused = first_exchange([OTHER_THINKING], [THINKING | {"thinking": "Hm."} | CUT])
    paused = replace(paused, response=paused.response.replace("tool_use", "max_tokens"))
    so_far = {"role": "assistant", "content": [OTHER_THINKING]}
    resumed = ask(CLAUDE, [*CLAUDE.loop(), so_far], FIRST)
    joined = THINKING | {"thinking": before + FIRST.reasoning}
    assert judged(paused, resumed, next_exchange(OTHER_THINKING, joined, CALL)).verdict == verdict
