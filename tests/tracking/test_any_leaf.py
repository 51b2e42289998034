"""A change to any one leaf of a returned turn is a finding, unless it is listed as harmless."""

from copy import deepcopy
from functools import reduce
from operator import getitem
from random import Random

import pytest

from tests.support.crowd import checked
from tests.support.wires import PARALLEL, WIRES, ask, said

CALLS = PARALLEL.but(
    text="Let me look.",
    calls=(("call_7f3a9c1e5b2d4e6f8a0b", "Oban"), ("call_0d8e6f4a2c1b3d5e7f9a", "Mallaig")),
)
SEALED, FUTURE, SUMMARY = (said(each).signature for each in "abc")
STATE = {CALLS.reasoning, CALLS.signature, SEALED, FUTURE, SUMMARY}
UNKNOWN = {"next_step": {"blob": FUTURE, "weight": 3, "label": "calm", "final": True}}


def chat(wire):
    (message,) = wire.turn(CALLS)
    message["tool_calls"][0]["extra_content"] = {"acme": {"thought_signature": SEALED}}
    message["tool_calls"][1]["index"] = 1
    return [message | UNKNOWN | {"provider_specific_fields": {"continuation": SUMMARY}}]


def messages(wire):
    (message,) = wire.turn(CALLS)
    page = {"type": "web_search_result", "title": "Tides", "encrypted_content": SEALED}
    message["content"][1:1] = [
        {"type": "redacted_thinking", "data": SUMMARY},
        {"type": "server_tool_use", "id": "srv_1", "name": "web_search", "input": {"q": "tides"}},
        {"type": "web_search_tool_result", "tool_use_id": "srv_1", "content": [page]},
        {"type": "plan"} | UNKNOWN,
    ]
    return [message]


def responses(wire):
    thought, text, *calls = wire.turn(CALLS)
    action = {"type": "search", "query": "tides"}
    return [
        {"type": "compaction", "id": "cmp_1", "encrypted_content": SUMMARY},
        thought,
        {"type": "web_search_call", "id": "ws_1", "status": "completed", "action": action},
        {"type": "plan", "id": "pl_1"} | UNKNOWN,
        text | {"id": "msg_1", "phase": "commentary"},
        *(call | {"id": f"fc_{at}", "namespace": "sea"} for at, call in enumerate(calls)),
    ]


def gemini(wire):
    (content,) = wire.turn(CALLS)
    content["parts"][1:1] = [
        {"executableCode": {"language": "PYTHON", "code": "print(6)"}, "thoughtSignature": SEALED},
        {"codeExecutionResult": {"outcome": "OUTCOME_OK", "output": "6"}},
        deepcopy(UNKNOWN),
    ]
    return [content]


RICH = {"chat": chat, "openrouter": chat, "messages": messages}
RICH |= {"responses": responses, "gemini": gemini}
HARMLESS = {
    "chat": {"index": "alter drop null", "type": "drop null"},
    "openrouter": {"index": "alter drop null", "type": "drop null", "reasoning": "drop null"},
    "responses": {"status": "alter drop null", "id": "drop null", (4, "type"): "drop"},
}
"""The changes to each key, or to one leaf, that give no finding."""
SUMMARIES = {"responses": (1, "summary", 0, "text"), "gemini": (0, "parts", 0, "text")}
"""The contracts let these be left out, and only warn of a change."""


def allowed(name, path, value, change):
    """Return each set of severities that is right for this change."""
    harmless = HARMLESS.get(name, {})
    if change in harmless.get(path, harmless.get(path[-1], "")):
        return [set()]
    if path == SUMMARIES.get(name) and change in ("drop", "null"):
        return [set()]
    spare = path in (SUMMARIES.get(name), (0, "reasoning"))
    if value in STATE and change != "add" and not spare:
        return [{"error"}]
    if path[-1] == "type" and change != "add":  # the block may no longer be state, or a call
        return [{"warning"}, {"error"}]
    return [{"warning"}]


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for step in value if isinstance(value, dict) else range(len(value)):
            yield from leaves(value[step], (*path, step))
    elif path[-1] != "role":  # without it, it is another kind of message
        yield path, value


def changed(items, path, change, random):
    items = deepcopy(items)
    holder, key = reduce(getitem, path[:-1], items), path[-1]
    if change == "drop":
        del holder[key]
    elif change == "null":
        holder[key] = None
    elif change == "add":
        holder["never_issued"] = random.choice(["x", 7, True, {"a": "b"}])
    elif isinstance(old := holder[key], str):
        at = random.choice([n for n, letter in enumerate(old) if letter.isalnum()])
        holder[key] = old[:at] + "qz"[old[at] == "q"] + old[at + 1 :]
    else:
        holder[key] = not old if isinstance(old, bool) else old + 1
    return items


def result_of(wire, issued, returned):
    opening = wire.loop()
    return checked(ask(wire, opening, issued), ask(wire, opening + returned + wire.results(CALLS)))


@pytest.mark.parametrize("name", RICH)
def test_a_rich_turn_that_comes_back_whole_passes(name):
    issued = RICH[name](WIRES[name])
    result = result_of(WIRES[name], issued, issued)
    assert (result.verdict, result.findings) == ("pass", ())


@pytest.mark.parametrize("change", ["alter", "drop", "null", "add"])
@pytest.mark.parametrize("name", RICH)
def test_a_change_to_any_leaf_is_found_and_graded(name, change):
    wire, random = WIRES[name], Random(f"{name} {change}")
    issued, wrong = RICH[name](wire), []
    for path, value in leaves(issued):
        result = result_of(wire, issued, changed(issued, path, change, random))
        if {each.severity for each in result.findings} not in allowed(name, path, value, change):
            wrong.append((path, [(f.kind, f.field, f.severity) for f in result.findings]))
    assert not wrong, "\n".join(map(str, wrong))
