"""What a request, or the answer to it, says about how the endpoint treats reasoning."""

import json
from dataclasses import replace

import pytest

from replay import Guard
from replay.dialects import dialect_of_request, read_request
from replay.model import Recording
from tests.support.core import load_contract, result_of
from tests.support.wires import FINAL, FIRST, WIRES, ask, found, judged

CHAT, GPT, CLAUDE = (WIRES[name] for name in ("chat", "responses", "messages"))
OLD, NEW = "reasoning_content", "reasoning"


@pytest.mark.parametrize(
    "contract, parameters, thinks",
    [
        ("ollama", {"think": False}, True),
        ("ollama", {"reasoning": {"effort": "none"}}, False),
        ("ollama", {"reasoning": {"effort": "low"}}, True),
        ("sglang", {"reasoning_effort": "none"}, False),
        ("sglang", {"reasoning_effort": "low"}, True),
        ("sglang", {"chat_template_kwargs": {"thinking": False}}, False),
    ],
)
def test_only_a_switch_that_the_server_reads_turns_thinking_off(contract, parameters, thinks):
    request = read_request(ask(CHAT, CHAT.loop(), **parameters))
    assert load_contract(contract).thinks(request) is thinks


def named_loop(issued, returned):
    def turn(names):
        return [CHAT.turn(FIRST.bare)[0] | dict.fromkeys(names, FIRST.reasoning)]

    wire = replace(CHAT, host="localhost:8000", model="own")
    history = [*CHAT.loop(), *turn(returned), *CHAT.results(FIRST)]
    return ask(wire, CHAT.loop(), turn(issued)), replace(ask(wire, history, FINAL.bare), started=1)


@pytest.mark.parametrize(
    "issued, returned, findings",
    [
        ([OLD], [OLD], []),
        ([OLD, NEW], [OLD], []),
        ([OLD], [], [("dropped",)]),
        ([NEW], [OLD], [("renamed",)]),
    ],
)
def test_a_release_of_vllm_reads_the_names_that_it_issues(issued, returned, findings):
    recording = Recording("live", {}, named_loop(issued, returned))
    assert found(result_of(recording, [load_contract("vllm")]), "kind") == findings


@pytest.mark.parametrize("name", [OLD, NEW])
@pytest.mark.parametrize("lost", [False, True])
def test_the_guard_uses_the_name_that_vllm_issued(name, lost):
    first, last = named_loop([name], [] if lost else [name])
    with Guard(contract="vllm") as guard:
        guard.restore(first.url, first.request, caller="").remember(200, first.response)
        passed = guard.restore(last.url, last.request, caller="")
    assert json.loads(passed.body) == json.loads(named_loop([name], [name])[1].request)
    assert (passed.restored, passed.missed) == (lost, 0)


@pytest.mark.parametrize(
    "model, asked, stated, findings",
    [
        ("gpt-6", None, "all_turns", [("dropped",)]),
        ("gpt-6", "auto", "all_turns", [("dropped",)]),
        ("gpt-6", None, "current_turn", []),
        ("gpt-5.6", "auto", None, [("dropped",)]),
        ("gpt-5.6", None, "current_turn", []),
    ],
)
def test_the_answer_says_whether_earlier_reasoning_is_used(model, asked, stated, findings):
    def exchange(history):
        plain = ask(replace(GPT, model=model), history, reasoning={"context": asked})
        answer = json.loads(plain.response) | {"reasoning": {"context": stated}}
        return replace(plain, response=json.dumps(answer))

    later = [*GPT.loop(FINAL.bare), *GPT.user("And tomorrow?")]
    assert found(judged(exchange(GPT.loop()), exchange(later)), "kind") == findings


def test_a_change_of_settings_is_no_part_of_the_models_turn():
    update = {"type": "configuration_update", "reasoning": {"effort": "high"}}
    later = [*GPT.loop(FINAL), update, *GPT.user("And tomorrow?")]
    result = judged(ask(GPT, GPT.loop()), ask(GPT, later, FIRST))
    assert (result.verdict, result.findings) == ("pass", ())


SYSTEM = {"role": "system", "content": "Be brief."}


@pytest.mark.parametrize(
    "body, dialect",
    [
        (CLAUDE.body([*CLAUDE.loop(FIRST), SYSTEM]), "messages"),
        (
            {"model": "claude-9", "max_tokens": 9, "messages": [*CLAUDE.loop(FINAL), SYSTEM]},
            "messages",
        ),
        ({"model": "claude-9", "max_tokens": 9, "messages": [SYSTEM, *CHAT.loop(FINAL)]}, "chat"),
        (CHAT.body([*CHAT.loop(FIRST), SYSTEM], model="claude-9", max_tokens=9), "chat"),
    ],
)
def test_a_system_message_alone_does_not_make_a_body_chat(body, dialect):
    assert dialect_of_request(json.loads(json.dumps(body))).name == dialect
