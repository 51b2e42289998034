"""Each shipped rule, at the scripted model and in `check`."""

import json
from dataclasses import replace

import pytest

from replay.dialects import read_reply
from replay.model import Request
from replay.wire import shapes
from tests.contracts.loops import (
    DEEPSEEK,
    EARLY,
    EMPTY,
    REPEATED,
    UNANSWERED,
    USER,
    Loop,
    add,
    both,
    drop,
    edit,
    put,
)
from tests.support.core import load_contract, shipped

SONNET, FABLE, GEMINI = "claude-sonnet-4-5-20250929", "claude-fable-5-2", "gemini-3-pro-preview"
SIGNATURE = "H.-2.parts.0.thoughtSignature"
IN_CALL = "H.-2.tool_calls.0.extra_content"
SYSTEM = add("system", "It is now noon.")
FORCED = add("tool_choice", {"type": "any"})
RENAMED = add("H.-2.reasoning_content", "Hm.")
NO_REASONING = drop("H.-2.reasoning_content")
NULL_MESSAGE = edit("H", lambda history: [*history, {"role": "assistant", "content": None}, USER])

EMPTY_TEXT = {"type": "text", "text": ""}


def results_apart(history):
    *before, turn, results = history
    call = {"functionCall": {"name": "tide", "id": "second", "args": {}}}
    result = {"functionResponse": {"name": "tide", "id": "second", "response": {}}}
    both = turn | {"parts": [*turn["parts"], call]}
    return [*before, both, results, results | {"parts": [result]}]


def converse_results_apart(history):
    *before, turn, results = history
    call = {"toolUse": {"toolUseId": "second", "name": "tide", "input": {}}}
    result = {"toolResult": {"toolUseId": "second", "content": []}}
    both = turn | {"content": [*turn["content"], call]}
    return [*before, both, results, results | {"content": [result]}]


ON_BEDROCK, OSS = f"us.anthropic.{SONNET}-v1:0", "openai.gpt-oss-120b-1:0"
SIGNED = "H.-2.content.0.reasoningContent.reasoningText.signature"
THOUGHT = {"reasoningContent": {"reasoningText": {"text": "Hm."}}}
BLANK_TURN = edit("H", lambda history: [*history, {"role": "assistant", "content": []}, NEXT])
NEXT = {"role": "user", "content": [{"text": "And tomorrow?"}]}

REFUSED = [
    ("bedrock", OSS, "state_present", add(SIGNED, "")),
    ("bedrock", OSS, "empty_text", edit("H.-2.content", lambda b: [*b, {"text": ""}])),
    ("bedrock", OSS, "missing_result", put("H.-1", NEXT)),
    ("bedrock", OSS, "stray_result", edit("H.-1.content", lambda blocks: blocks * 2)),
    ("bedrock", OSS, "split_results", edit("H", converse_results_apart)),
    ("bedrock-claude", ON_BEDROCK, "state_forged", edit(SIGNED, str.swapcase)),
    ("bedrock-claude", ON_BEDROCK, "unsigned", drop(SIGNED)),
    ("bedrock-claude", ON_BEDROCK, "state_incomplete", edit("H.-2.content", lambda b: b[::-1])),
    (
        "bedrock-deepseek-r1",
        "us.deepseek.r1-v1:0",
        "state_present",
        edit("H.-2.content", lambda blocks: [THOUGHT, *blocks]),
    ),
    ("anthropic", SONNET, "state_forged", edit("H.-2.content.0.signature", str.swapcase)),
    ("anthropic", SONNET, "state_forged", put("H.-2.content.0.signature", "")),
    ("anthropic", SONNET, "unsigned", drop("H.-2.content.0.signature")),
    ("anthropic", SONNET, "state_incomplete", edit("H.-2.content", lambda blocks: blocks[::-1])),
    ("anthropic", SONNET, "missing_result", UNANSWERED),
    ("anthropic", SONNET, "empty_text", edit("H.-2.content", lambda b: [*b, EMPTY_TEXT])),
    ("gemini", GEMINI, "split_results", edit("H", results_apart)),
    ("anthropic", SONNET, "parameter", FORCED),
    ("anthropic", "claude-opus-5-5", "parameter", FORCED),
    ("anthropic", "claude-opus-4-7", "parameter", put("thinking.type", "enabled")),
    ("anthropic", "claude-opus-5-5", "parameter", put("thinking.type", "disabled")),
    ("anthropic", FABLE, "context_changed", SYSTEM),
    ("bedrock-claude", f"us.anthropic.{FABLE}", "context_changed", add("system", [{"text": "Hi"}])),
    ("anthropic", "claude-haiku-5-5", "context_changed", put("tools.0.description", "Other.")),
    ("anthropic", "claude-sonnet-5-6", "context_changed", put("H.0", USER)),
    ("openai-responses", "gpt-5", "state_forged", edit("H.1.encrypted_content", str.swapcase)),
    ("openai-responses", "gpt-5", "unstored_reference", drop("H.1.encrypted_content")),
    ("openai-responses", "o4-mini", "orphan_call", drop("H.1")),
    ("openai-responses", "gpt-5", "lone_state", edit("H", lambda history: [*history[:2], USER])),
    ("openai-responses", "gpt-5", "missing_result", UNANSWERED),
    ("openai-responses", "gpt-5", "stray_result", REPEATED),
    ("openai-responses", "gpt-5", "unknown_result", put("H.-1.call_id", "other")),
    ("openai", "gpt-5", "empty_message", NULL_MESSAGE),
    ("openai", "gpt-5.4", "parameter", add("reasoning_effort", "high")),
    ("gemini", GEMINI, "call_without_state", drop(SIGNATURE)),
    ("gemini", GEMINI, "call_without_state", put(SIGNATURE, "")),
    ("gemini", GEMINI, "state_forged", edit(SIGNATURE, str.swapcase)),
    ("gemini", GEMINI, "missing_result", put("H.-1", {"role": "user", "parts": [{"text": "?"}]})),
    ("gemini", GEMINI, "stray_result", edit("H.-1.parts", lambda parts: parts * 2)),
    ("vertex", GEMINI, "call_without_state", drop(SIGNATURE)),
    ("vertex", GEMINI, "state_forged", edit(SIGNATURE, str.swapcase)),
    ("gemini-openai", GEMINI, "call_without_state", drop(IN_CALL)),
    ("gemini-openai", "gemini-flash-latest", "call_without_state", drop(IN_CALL)),
    ("gemini", "gemini-helium", "call_without_state", drop(SIGNATURE)),
    ("gemini-openai", GEMINI, "state_forged", put(f"{IN_CALL}.google.thought_signature", "AAAA")),
    ("kimi", "kimi-k2.5", "call_without_state", NO_REASONING),
    ("mistral", "mistral-small-latest", "state_present", RENAMED),
    ("groq", "openai/gpt-oss-120b", "state_present", RENAMED),
    ("cerebras", "gpt-oss-120b", "state_present", RENAMED),
    ("deepseek-r1", "deepseek-reasoner", "state_present", RENAMED),
    ("deepseek-r1", "deepseek-reasoner", "successive_roles", put("H", [USER, USER])),
    ("deepseek-v3.2", "deepseek-reasoner", "state_missing", NO_REASONING),
    *(
        ("deepseek", "deepseek-v4-pro", *row)
        for row in [
            ("state_missing", NO_REASONING),
            ("unknown_result", put("H.-1.tool_call_id", "other")),
            ("missing_result", UNANSWERED),
            ("stray_result", REPEATED),
            ("early_result", EARLY),
            ("duplicate_id", edit("H.-2.tool_calls", lambda calls: calls * 2)),
            ("empty_calls", both(put("H.-2.tool_calls", []), UNANSWERED)),
            ("empty_message", NULL_MESSAGE),
            ("no_messages", EMPTY),
            ("parameter", add("tool_choice", "required")),
            ("parameter", add("stream_options", {"include_usage": True})),
            ("role", put("H.0.role", "developer")),
            ("wrong_type", put("H.-2.tool_calls.0.function.arguments", {})),
        ]
    ),
    *((name, "deepseek-v4-pro", *row) for name, rows in DEEPSEEK.items() for row in rows),
]
UNCONFIRMED = [
    ("bedrock", OSS, "empty_message", BLANK_TURN),
    ("bedrock-claude", ON_BEDROCK, "turn_without_state", drop("H.-2.content.0")),
    ("anthropic", SONNET, "state_edited", put("H.-2.content.0.thinking", "Other.")),
    ("anthropic", SONNET, "turn_without_state", drop("H.-2.content.0")),
    ("anthropic", "claude-mythos-5-1", "context_changed", SYSTEM),
    ("anthropic", "claude-opus-5-6", "parameter", put("thinking.type", "disabled")),
    ("anthropic", "claude-sonnet-5-6", "parameter", FORCED),
    ("kimi", "kimi-k2.5", "call_without_state", put("H.-2.reasoning_content", "")),
    ("kimi", "kimi-k2.5", "parameter", add("tool_choice", "required")),
]
DROP_BLOCK = add("thinking.block_binding", {"prefix_mismatch_behavior": "drop_block"})
LET_THROUGH = [
    ("anthropic", "claude-opus-4-7", put("thinking.type", "disabled")),
    (
        "bedrock-claude",
        f"us.anthropic.{FABLE}",
        add("system", [{"cachePoint": {"type": "default"}}]),
    ),
    ("anthropic", "claude-opus-5", SYSTEM),
    ("anthropic", "claude-opus-5", FORCED),
    ("anthropic", "claude-opus-4-6", put("thinking.type", "enabled")),
    ("anthropic", FABLE, both(SYSTEM, DROP_BLOCK)),
    ("anthropic", FABLE, add("tools.0.cache_control", {"type": "ephemeral"})),
    ("openai-responses", "gpt-5", both(drop("H.-2.id"), drop("H.1"))),
    ("openai", "gpt-5", add("reasoning_effort", "high")),
    ("openai", "gpt-5.4", add("reasoning_effort", "none")),
    ("gemini", "gemini-2.5-flash", drop(SIGNATURE)),
    ("gemini", "gemini-3-pro-image-preview", drop(SIGNATURE)),
    ("gemini", GEMINI, put(SIGNATURE, "skip_thought_signature_validator")),
    ("gemini", GEMINI, put(SIGNATURE, "c2tpcF90aG91Z2h0X3NpZ25hdHVyZV92YWxpZGF0b3I=")),
    ("vertex", GEMINI, put(SIGNATURE, "context_engineering_is_the_way_to_go")),
    ("kimi", "kimi-k2.5", both(NO_REASONING, add("thinking", {"type": "disabled"}))),
    ("kimi", "kimi-k3", add("tool_choice", "required")),
    ("deepseek-v3.2", "deepseek-reasoner", add("tool_choice", "required")),
]
MODELS = {"kimi": "kimi-k2.5"}


def played(contract, model, change):
    loop = Loop(contract, model)
    change(loop.body)
    return loop, loop.send(loop.body)


@pytest.mark.parametrize(("contract", "model", "check", "change"), REFUSED)
def test_a_sure_rule_refuses_what_breaks_it_and_nothing_else(contract, model, check, change):
    loop = Loop(contract, model)
    assert (loop.send(loop.body).status, loop.broken()) == (200, [])
    loop, answer = played(contract, model, change)
    rule = loop.broken()[0]
    assert (rule.check, answer.status) == (check, rule.status)
    assert rule.explains(read_reply(answer, loop.dialect).error)
    assert not any(f"{{{word}}}" in answer.response for word in ("id", "index", "field"))
    assert loop.checked().verdict == "fail"


@pytest.mark.parametrize(("contract", "model", "check", "change"), UNCONFIRMED)
def test_an_unconfirmed_rule_refuses_nothing(contract, model, check, change):
    loop, answer = played(contract, model, change)
    assert (answer.status, [(r.check, r.grade) for r in loop.broken()]) == (200, [(check, "C")])


@pytest.mark.parametrize(("contract", "model", "check", "change"), UNCONFIRMED)
def test_an_unconfirmed_rule_only_warns(contract, model, check, change):
    loop, _ = played(contract, model, change)
    if check not in ("state_edited", "context_changed"):
        del loop.exchanges[0]  # or the loss of what was issued would be the finding
        loop.exchanges[0] = replace(loop.exchanges[0], status=0, response="")
    severities = [each.severity for each in loop.checked().findings]
    # An edit to the current turn's text is a loss under any contract.
    assert severities == ["error" if check == "state_edited" else "warning"]


@pytest.mark.parametrize(("contract", "model", "change"), LET_THROUGH)
def test_a_rule_stops_at_its_models_and_parameters(contract, model, change):
    assert played(contract, model, change)[1].status == 200


def test_every_shipped_rule_has_a_row():
    tried = [
        played(name, model, change)[0].broken()[0]
        for name, model, _, change in REFUSED + UNCONFIRMED
    ]
    assert [(c.name, r.check) for c in shipped() for r in c.rules if r not in tried] == []


@pytest.mark.parametrize("contract", [each.name for each in shipped()])
def test_a_faithful_loop_has_no_finding(contract):
    loop = Loop(contract, MODELS.get(contract, "any"))
    assert (loop.send(loop.body).status, loop.checked().findings) == (200, ())


@pytest.mark.parametrize(
    ("contract", "check", "path", "value"),
    [
        ("anthropic", "state_forged", "error.type", "invalid_request_error"),
        ("openai-responses", "state_forged", "error.code", "invalid_encrypted_content"),
        ("openai-responses", "orphan_call", "error.param", "input"),
        ("gemini", "state_forged", "error.status", "INVALID_ARGUMENT"),
        ("gemini-openai", "state_forged", "0.error.status", "INVALID_ARGUMENT"),
        ("cerebras", "state_present", "code", "wrong_api_format"),
        ("mistral", "state_present", "message.detail.0.loc.4", "reasoning_content"),
    ],
)
def test_a_refusal_has_the_providers_form(contract, check, path, value):
    _, model, _, change = next(row for row in REFUSED if (row[0], row[2]) == (contract, check))
    assert shapes.at(json.loads(played(contract, model, change)[1].response), path) == value


def test_a_loss_behind_a_proxy_is_a_loss_though_only_the_refusal_reveals_the_contract():
    loop, _ = played("deepseek", "deepseek-v4-pro", NO_REASONING)
    assert [(f.kind, f.severity) for f in loop.checked(named=False).findings] == [
        ("dropped", "error")
    ]


def test_openai_chat_has_nothing_to_lose():
    loop = Loop("deepseek", "gpt-5")
    NO_REASONING(loop.body)
    loop.send(loop.body)
    loop.exchanges[1] = replace(loop.exchanges[1], status=200, response=loop.exchanges[0].response)
    assert loop.checked().verdict == "fail"
    loop.contract = load_contract("openai")
    assert loop.checked().findings == ()


@pytest.mark.parametrize(
    ("contract", "model", "parameters", "thinks", "uses_earlier_turns"),
    [
        ("anthropic", "claude-3-7-sonnet-latest", {}, False, False),
        ("anthropic", SONNET, {"thinking": {"type": "enabled"}}, True, False),
        ("anthropic", "claude-opus-4-20250514", {}, False, False),
        ("anthropic", "claude-opus-4-5-20251101", {}, False, True),
        ("anthropic", "claude-opus-4-8", {"thinking": {"type": "adaptive"}}, True, True),
        ("anthropic", "claude-sonnet-5", {}, True, True),
        ("anthropic", "claude-sonnet-5", {"tool_choice": {"type": "any"}}, False, True),
        ("openai-responses", "gpt-4.1", {}, False, False),
        ("openai-responses", "gpt-5", {"reasoning": {"context": "all_turns"}}, True, True),
        ("openai-responses", "gpt-5.6", {"reasoning": {"effort": "none"}}, False, True),
        ("gemini", "gemini-2.5-flash-lite", {}, False, False),
        ("gemini", "gemini-3.5-flash", {}, True, True),
        ("kimi", "kimi-k2-0905-preview", {}, False, False),
        ("kimi", "kimi-k2.6", {"thinking": {"keep": "all"}}, True, True),
        ("kimi", "kimi-k3", {"thinking": {"type": "disabled"}}, True, True),
        ("glm", "glm-4.7", {}, True, False),
        ("glm-coding", "glm-4.7", {}, True, True),
        ("glm-coding", "glm-4.7", {"thinking": {"clear_thinking": True}}, True, False),
        ("qwen", "qwen3.6-plus", {"preserve_thinking": True}, True, True),
        ("deepseek", "deepseek-chat", {}, False, False),
        ("deepseek-v3.1", "deepseek-reasoner", {"tools": [{"type": "function"}]}, False, False),
    ],
)
def test_switches(contract, model, parameters, thinks, uses_earlier_turns):
    rules = load_contract(contract)
    request = Request(rules.dialect, model, False, (), parameters=parameters)
    assert (rules.thinks(request), rules.uses_earlier_turns(request)) == (
        thinks,
        uses_earlier_turns,
    )


@pytest.mark.parametrize(
    ("model", "kind"),
    [
        ("claude-3-7-sonnet-20250219", "enabled"),
        ("claude-sonnet-4-20250514", "enabled"),
        ("claude-haiku-4-5", "enabled"),
        ("claude-sonnet-4-6", "adaptive"),
        ("claude-opus-4-7", "adaptive"),
        (FABLE, "adaptive"),
    ],
)
def test_claude_is_asked_to_think_in_the_way_that_it_takes(model, kind):
    asked = load_contract("anthropic").params_for(model)["thinking"]
    assert (asked["type"], "budget_tokens" in asked) == (kind, kind == "enabled")


@pytest.mark.parametrize(
    ("issued", "returned", "verdict"),
    [(None, None, "pass"), ("", "", "pass"), ("gAAAAABo5eXk1Yb7Qw9r", None, "fail")],
)
def test_plain_reasoning_stands_for_encrypted_content_that_was_never_issued(
    issued, returned, verdict
):
    loop = Loop("openai-responses", "gpt-5")
    loop.send(loop.body)
    first, second = loop.exchanges
    answer = json.loads(first.response)
    plain = {"content": [{"type": "reasoning_text", "text": "The tide table will say."}]}
    answer["output"][0] |= plain | {"encrypted_content": issued}
    loop.body["input"][1] |= plain | {"encrypted_content": returned}
    loop.exchanges = [
        replace(first, response=json.dumps(answer)),
        replace(second, request=json.dumps(loop.body)),
    ]
    result = loop.checked()
    assert (result.verdict, bool(result.findings)) == (verdict, verdict == "fail")
