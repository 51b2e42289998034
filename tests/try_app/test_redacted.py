"""Claude may follow its thinking with a redacted block, which a filter by type loses."""

import sys

import pytest

from tests.support.tried import python

STREAMING = """
import anthropic, sys
client, history = anthropic.Anthropic(), [{"role": "user", "content": "Where is it?"}]
tools = [{"name": "get_order", "input_schema": {"type": "object"}}]
while True:
    asked = dict(model="claude-opus-5", max_tokens=2000, messages=history, tools=tools)
    with client.messages.stream(**asked) as stream:
        blocks = [each.to_dict() for each in stream.get_final_message().content]
    if not (ids := [each["id"] for each in blocks if each["type"] == "tool_use"]):
        break
    history += [
        {"role": "assistant", "content": [e for e in blocks if e["type"] != sys.argv[1]]},
        {"role": "user", "content": [dict(type="tool_result", tool_use_id=e) for e in ids]},
    ]
"""
ON_CONVERSE = """
import json, os, sys, urllib.request
history = [{"role": "user", "content": [{"text": "Where is it?"}]}]
tools = [{"toolSpec": {"name": "get_order", "inputSchema": {"json": {"type": "object"}}}}]
while True:
    body = json.dumps({"messages": history, "toolConfig": {"tools": tools}}).encode()
    url = os.environ["HOPREPLAY_URL"] + "/model/us.anthropic.claude-opus-5/converse"
    request = urllib.request.Request(url, body, {"content-type": "application/json"})
    blocks = json.load(urllib.request.urlopen(request))["output"]["message"]["content"]
    if not (ids := [each["toolUse"]["toolUseId"] for each in blocks if "toolUse" in each]):
        break
    kept = [each for each in blocks if sys.argv[1] not in each.get("reasoningContent", {})]
    results = [{"toolResult": {"toolUseId": each, "content": [{"text": "ok"}]}} for each in ids]
    history += [{"role": "assistant", "content": kept}, {"role": "user", "content": results}]
"""
ON_MESSAGES = sys.executable, "-c", STREAMING


@pytest.mark.parametrize("loses", [False, True])
@pytest.mark.parametrize(
    ("app", "field"), [(ON_MESSAGES, "redacted_thinking"), (python(ON_CONVERSE), "redactedContent")]
)
def test_an_app_passes_only_if_it_returns_a_redacted_block(folder, app, field, loses):
    run = folder.call("try", "--", *app, field if loses else "nothing")
    assert (run.code, f"Keep {field} " in run.out) == (int(loses), loses), run.out


def test_an_endpoint_that_takes_no_redacted_block_issues_none(folder):
    flags = "--contract", "deepseek-messages"
    assert folder.call("try", *flags, "--", *ON_MESSAGES, "redacted_thinking").code == 0
