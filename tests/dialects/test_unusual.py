"""Legal traffic that is unlike a plain tool loop. Intact it is clean, and a loss in it shows."""

import copy
import json

import pytest

from replay.dialects import DIALECTS, read_reply
from replay.model import Exchange, Recording
from replay.wire import sse
from tests.contracts.loops import Loop, both, drop, edit, put
from tests.support.core import judge_recorded, session_of

ASK = {"role": "user", "content": "What is the weather in Taipei?"}
CHAT = "https://api.deepseek.com/chat/completions", "deepseek-v4-pro", "messages"
OPENAI = "https://api.openai.com/v1/chat/completions", "gpt-4o", "messages"
MESSAGES = "https://api.anthropic.com/v1/messages", "claude-opus-5-5", "messages"
RESPONSES = "https://api.openai.com/v1/responses", "gpt-5", "input"
GEMINI = (
    "https://aiplatform.googleapis.com/v1/models/gemini-3-pro:generateContent",
    "gemini-3-pro",
    "contents",
)
TOOLS = [{"type": "function", "name": "f"}]


def judged(endpoint, rounds, tools=TOOLS, without=None):
    """`rounds` are pairs of a history and its reply. No request holds an object with `without`."""
    url, model, key = endpoint

    def kept(value):
        if isinstance(value, list):
            return [kept(each) for each in value if without not in getattr(each, "values", list)()]
        return {k: kept(v) for k, v in value.items()} if isinstance(value, dict) else value

    exchanges = []
    for at, (history, reply) in enumerate(rounds):
        body = {"model": model, key: kept(history) if without else history, "tools": tools}
        text = "".join(map(sse.event, reply)) if isinstance(reply, list) else json.dumps(reply)
        exchanges.append(Exchange(url, json.dumps(body), 200, text, started=at, ended=at))
    result = judge_recorded(session_of(Recording("cassette", {}, tuple(exchanges))))
    return result.verdict, [each.field for each in result.findings]


CLEAN = "pass", []


def thinking(n):
    return {"type": "thinking", "thinking": f"Thought {n} of many.", "signature": f"sig{n}" * 9}


def claude(blocks, stop="end_turn"):
    return {"role": "assistant", "content": blocks, "stop_reason": stop}


def said(*blocks):
    return {"role": "assistant", "content": list(blocks)}


def use(n):
    return {"type": "tool_use", "id": f"toolu_000000000{n}", "name": "f", "input": {"n": n}}


def result(n):
    block = {"type": "tool_result", "tool_use_id": use(n)["id"], "content": [{"type": "image"}]}
    return {"role": "user", "content": [block]}


DONE = claude([{"type": "text", "text": "It rains."}])


@pytest.mark.parametrize("apart", [False, True])
@pytest.mark.parametrize("kind", ["server_tool_use", "mcp_tool_use"])
def test_a_paused_turn_is_followed_through_the_answer_that_resumes_it(kind, apart):
    search = {"type": kind, "id": "srvtoolu_0000000001", "name": "web_search", "input": {}}
    first = [thinking(1), search]
    second = [{"type": "web_search_tool_result", "tool_use_id": search["id"]}, thinking(2), use(1)]
    turn = [said(*first), said(*second)] if apart else [said(*first, *second)]
    rounds = [
        ([ASK], claude(first, "pause_turn")),
        ([ASK, said(*first)], claude(second, "tool_use")),
        ([ASK, *turn, result(1)], DONE),
    ]
    assert judged(MESSAGES, rounds) == CLEAN
    for n in (1, 2):
        assert judged(MESSAGES, rounds, without=thinking(n)["signature"])[0] == "fail"
    rounds[2] = [ASK, said(search, *second), result(1)], DONE
    assert judged(MESSAGES, rounds)[0] == "fail"


def test_claudes_compaction_stands_for_what_came_before_and_must_come_back():
    summary = {"type": "compaction", "content": "So far.", "encrypted_content": "sealed" * 9}
    one, two, three = [thinking(1), use(1)], [summary, thinking(2), use(2)], [thinking(3), use(3)]
    rounds = [
        ([ASK], claude(one, "tool_use")),
        ([ASK, said(*one), result(1)], claude(two, "tool_use")),
        ([said(*two), result(2)], claude(three, "tool_use")),
        ([said(*two), result(2), said(*three), result(3)], DONE),
    ]
    assert judged(MESSAGES, rounds) == CLEAN
    verdict, fields = judged(MESSAGES, rounds, without="compaction")
    assert (verdict, "compaction" in fields) == ("fail", True)


def reasoning(n):
    return {
        "type": "reasoning",
        "id": f"rs_{n}" * 5,
        "summary": [],
        "encrypted_content": f"e{n}" * 20,
    }


def output(*items):
    return {"status": "completed", "output": list(items), "store": False}


ID = "call_00000000001"
CALL = {"type": "function_call", "call_id": ID, "name": "f", "arguments": "{}"}
OUT = {"type": "function_call_output", "call_id": ID, "output": [{"type": "input_image"}]}
FINAL = output({"type": "message", "role": "assistant", "content": [{"text": "It rains."}]})
LS = {"call_id": ID, "action": {"commands": ["ls"]}}
SHELL = {"type": "shell_call", "id": "sh_00000000000001", **LS}
SHELLED = {"type": "shell_call_output", "call_id": ID, "output": [{"stdout": "a"}]}
BY_CLIENT = {"call_id": ID, "execution": "client"}
ANSWERED = [
    (SHELL, SHELLED),
    ({"type": "local_shell_call", **LS}, {"type": "local_shell_call_output", "id": ID}),
    ({"type": "computer_call", **LS}, {"type": "computer_call_output", "call_id": ID}),
    ({"type": "tool_search_call", **BY_CLIENT}, {"type": "tool_search_output", **BY_CLIENT}),
    (CALL, OUT),
    (
        {"type": "mcp_approval_request", "id": "mcpr_000000000001"},
        {"type": "mcp_approval_response", "approval_request_id": "mcpr_000000000001"},
    ),
]


@pytest.mark.parametrize(("call", "answer"), ANSWERED, ids=[each["type"] for each, _ in ANSWERED])
def test_every_kind_of_item_that_a_client_answers_keeps_the_turn_going(call, answer):
    again = json.loads(json.dumps([call, answer]).replace("0001", "0002"))
    first = [ASK, reasoning(1), call, answer]
    rounds = [
        ([ASK], output(reasoning(1), call)),
        (first, output(reasoning(2), again[0])),
        ([*first, reasoning(2), *again], FINAL),
    ]
    assert judged(RESPONSES, rounds) == CLEAN
    for n in (1, 2):
        assert judged(RESPONSES, rounds, without=reasoning(n)["id"])[0] == "fail"


@pytest.mark.parametrize(
    ("action", "fields"), [({"timeout_ms": None}, []), ({"n": 1}, ["tool_calls"])]
)
def test_a_built_in_tools_action_is_compared_without_its_unset_keys(action, fields):
    back = SHELL | {"action": SHELL["action"] | action}
    assert judged(RESPONSES, [([ASK], output(SHELL)), ([ASK, back, SHELLED], FINAL)])[1] == fields


def test_a_shell_that_the_server_runs_is_part_of_one_answer():
    hosted = [each | {"call_id": "call_hosted"} for each in (SHELL, SHELLED)]
    items = [reasoning(1), *hosted, reasoning(2), CALL]
    tools = [{"type": "shell", "environment": {"type": "container_auto"}}]
    rounds = [([ASK], output(*items) | {"tools": tools}), ([ASK, *items, OUT], FINAL)]
    assert judged(RESPONSES, rounds, tools) == CLEAN
    assert judged(RESPONSES, rounds, tools, reasoning(1)["id"])[0] == "fail"


@pytest.mark.parametrize("trimmed", [False, True])
def test_a_compaction_item_stands_for_what_came_before_and_must_come_back(trimmed):
    earlier = [reasoning(0), *(each | {"call_id": "call_00000000000"} for each in (CALL, OUT))]
    items = [{"type": "compaction", "encrypted_content": "sealed" * 9}, reasoning(2), CALL]
    before = [] if trimmed else [ASK, *earlier, reasoning(1)]
    rounds = [
        ([ASK], output(*earlier[:2])),
        ([ASK, *earlier], output(reasoning(1), *items)),
        ([*before, *items, OUT], FINAL),
    ]
    assert judged(RESPONSES, rounds) == CLEAN
    assert judged(RESPONSES, rounds, without="compaction")[0] == "fail"


def chat(*messages):
    return {"choices": [{"message": each, "finish_reason": "stop"} for each in messages]}


def deltas(*pieces, index=0):
    ending = {"index": index, "finish_reason": "stop"}
    return [
        {"choices": [each]} for each in (*({"index": index, "delta": p} for p in pieces), ending)
    ]


ANSWER = chat({"content": "It rains."})
TOOL = {"role": "tool", "tool_call_id": ID, "content": "rain"}


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize("legacy", [False, True])
def test_a_legacy_or_custom_call_is_read_with_its_arguments(legacy, streamed):
    def called(text, **name):
        if legacy:
            return {"role": "assistant", "function_call": name | {"arguments": text}}
        head = {"id": ID, "type": "custom"} if name else {}
        return {"role": "assistant", "tool_calls": [head | {"custom": name | {"input": text}}]}

    whole = called('{"a": 1}', name="f")
    reply = deltas(called('{"a"', name="f"), called(": 1}")) if streamed else chat(whole)
    answer = {"role": "function", "name": "f", "content": "rain"} if legacy else TOOL
    assert judged(OPENAI, [([ASK], reply), ([ASK, whole, answer], ANSWER)]) == CLEAN
    changed = whole | called("{}", name="f") | {"content": "Wait."}
    reply = chat(whole | {"content": "Wait."})
    assert judged(OPENAI, [([ASK], reply), ([ASK, changed, answer], ANSWER)])[1] == ["tool_calls"]


@pytest.mark.parametrize("instead", [{"refusal": "I can't."}, {"audio": {"id": "audio_1"}}])
def test_a_message_that_refuses_or_speaks_is_not_empty(instead):
    message = {"role": "assistant", "content": None} | instead
    assert judged(OPENAI, [([ASK], chat(message)), ([ASK, message, ASK], ANSWER)])[1] == []


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize("chosen", [0, 1])
def test_a_client_may_go_on_from_any_choice(chosen, streamed):
    function = {"name": "f", "arguments": "{}"}
    choices = [
        {
            "role": "assistant",
            "reasoning_content": f"Okay, the user is asking for the weather. Way {n}.",
            "tool_calls": [{"id": f"{ID}{n}", "function": function}],
        }
        for n in (0, 1)
    ]
    stream = [event for n, each in enumerate(choices) for event in deltas(each, index=n)]
    back = [ASK, copy.deepcopy(choices[chosen]), TOOL | {"tool_call_id": f"{ID}{chosen}"}]
    rounds = [([ASK], stream if streamed else chat(*choices)), (back, ANSWER)]
    assert judged(CHAT, rounds) == CLEAN
    back[1]["reasoning_content"] = choices[1 - chosen]["reasoning_content"]
    assert judged(CHAT, rounds) == ("fail", ["reasoning_content"])


def test_azures_chunks_about_its_filters_leave_the_answer_as_it_is():
    blank = {"id": "", "model": "", "object": "", "choices": []}
    events = [blank, *(each | {"model": "m"} for each in deltas({"content": "Hi"})), blank]
    reply = read_reply(Exchange("", "", 200, "".join(map(sse.event, events))), DIALECTS["chat"])
    assert (reply.message.text, reply.model) == ("Hi", "m")


def candidate(*parts, **more):
    return {"candidates": [{"content": {"role": "model", "parts": list(parts)}} | more]}


@pytest.mark.parametrize("kept_in_pieces", [False, True])
def test_geminis_streamed_arguments_make_one_call(kept_in_pieces):
    def piece(path, **value):
        return {"functionCall": {"partialArgs": [{"jsonPath": path} | value], "willContinue": True}}

    signed = {"thoughtSignature": "c2lnbmF0dXJlc2lnbmF0dXJl"}
    pieces = [
        {"functionCall": {"name": "f", "willContinue": True}} | signed,
        piece("$.city", stringValue="Tai", willContinue=True),
        piece("$.city", stringValue="pei", willContinue=True),
        piece("$.city"),
        piece("$.days[0].n", numberValue=0),
        piece("$.days[1]['a.b']", boolValue=False),
        piece("$.unit", nullValue="NULL_VALUE"),
        {"functionCall": {}},
    ]
    args = {"city": "Taipei", "days": [{"n": 0}, {"a.b": False}], "unit": None}
    whole = [{"functionCall": {"name": "f", "args": args}} | signed]
    ask = {"role": "user", "parts": [{"text": "Weather?"}]}
    answer = {"role": "user", "parts": [{"functionResponse": {"name": "f", "response": {}}}]}
    stream = [*map(candidate, pieces), candidate({"text": ""}, finishReason="STOP")]

    def rounds(parts):
        back = [ask, *({"role": "model", "parts": [each]} for each in parts), answer]
        return [([ask], stream), (back, candidate({"text": "Rain."}, finishReason="STOP"))]

    parts = pieces if kept_in_pieces else whole
    assert judged(GEMINI, rounds(parts)) == CLEAN
    unsigned = [{"functionCall": each["functionCall"]} for each in parts]
    assert judged(GEMINI, rounds(unsigned)) == ("fail", ["thoughtSignature"])


@pytest.mark.parametrize(
    ("finish", "withheld"),
    [("MAX_TOKENS", False), ("STOP", False), ("SAFETY", True), ("MALFORMED_FUNCTION_CALL", True)],
)
def test_a_candidate_without_content_says_why(finish, withheld):
    text = json.dumps({"candidates": [{"finishReason": finish}]})
    reply = read_reply(Exchange("", "", 200, text), DIALECTS["gemini"])
    assert (finish in (reply.error or ""), reply.message is None) == (withheld, withheld)


@pytest.mark.parametrize(
    ("parameters", "thinks"),
    [
        ({"include_reasoning": False}, False),
        ({"reasoning_effort": "none"}, False),
        ({"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": True}}, True),
    ],
)
def test_vllm_issues_no_reasoning_when_it_is_told_not_to(parameters, thinks):
    assert ("reasoning" in Loop("vllm", "m", **parameters).body["messages"][-2]) == thinks


def test_text_beside_a_result_hides_a_loss_from_deepseek_but_not_from_the_analysis():
    loop = Loop("deepseek-messages", "deepseek-v4-pro")
    note = {"type": "text", "text": "Be brief."}
    both(drop("H.-2.content.0"), edit("H.-1.content", lambda each: [*each, note]))(loop.body)
    assert (loop.send(loop.body).status, loop.checked().verdict) == (200, "fail")


def test_deepseek_does_not_know_the_legacy_role():
    loop = Loop("deepseek", "deepseek-v4-pro")
    put("H.-1.role", "function")(loop.body)
    assert "unknown variant `function`" in loop.send(loop.body).response
