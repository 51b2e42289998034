"""What people try first, and what they are told."""

import json
import subprocess

import pytest

from tests.support.folder import COMMAND, Folder
from tests.support.traffic import bodies, cassette

CALL = {"id": "call_1", "type": "function", "function": {"name": "f", "arguments": "{}"}}
REFUSAL = "The `reasoning_content` in the thinking mode must be passed back to the API."


def body(model="deepseek-v4-pro", **state):
    messages = [
        {"role": "user", "content": "hi"},
        {"role": "assistant", "content": None, "tool_calls": [CALL], **state},
        {"role": "tool", "tool_call_id": "call_1", "content": "ok"},
    ]
    tools = [{"type": "function", "function": {"name": "f", "parameters": {}}}]
    return {"model": model, "tools": tools, "messages": messages}


def checked(folder, document, *flags):
    folder.write("a.json", json.dumps(document))
    return folder.call("check", "a.json", "--json", *flags).results[0]


@pytest.mark.parametrize("command", ["check", "show", "cost", "bundle -o b", "scenario -o b.yaml"])
@pytest.mark.parametrize(("contract", "told"), [("anthropic", True), ("deepseek", False)])
def test_a_contract_that_did_not_apply_is_named(folder, command, contract, told):
    folder.write("a.yaml", cassette())
    err = folder.call(*command.split(), "a.yaml", "--contract", contract).err
    assert ("did not apply" in err, "messages dialect" in err) == (told, told)


@pytest.mark.parametrize(
    ("model", "words"),
    [
        ("deepseek-v4-pro", "it keeps every rule of contract deepseek\n"),
        ("mine", "no rules were applied: add --contract NAME"),
    ],
)
def test_a_lone_request_is_told_what_was_checked(folder, model, words):
    result = checked(folder, body(model, reasoning_content="think"))
    assert result["verdict"] == "inconclusive"
    assert words in result["reason"] and "silent loss" in result["reason"]


@pytest.mark.parametrize("name", ["reasoning", "reasoningContent", "thinking"])
def test_reasoning_under_an_unread_name_is_renamed(folder, name):
    (finding,) = checked(folder, body(**{name: "think"}))["findings"]
    assert finding["kind"] == "renamed"
    assert f"as {name}, but the endpoint reads reasoning_content" in finding["detail"]
    assert "renamed" in folder.call("bundle", "a.json", "-o", "bug.yaml").out
    assert checked(folder, body(**{name: ""}))["findings"][0]["kind"] == "dropped"


def test_a_bare_messages_array_is_a_request(folder):
    assert checked(folder, body()["messages"], "--contract", "deepseek")["verdict"] == "fail"
    assert checked(folder, [{"role": "user", "name": "Ann"}])["exchanges"] == 0


def test_a_dash_reads_standard_input():
    sent = json.dumps(body()).encode()
    done = subprocess.run([*COMMAND, "check", "-"], input=sent, capture_output=True)
    assert (done.returncode, b"has no reasoning_content" in done.stdout) == (1, True)


def test_a_json_error_gives_line_and_column(folder):
    folder.write("a.json", '{"messages": [\n  {"role" "user"}]}')
    out = folder.call("check", "a.json").out
    assert "a.json:2: " in out and "at column 11" in out


@pytest.mark.parametrize(
    ("host", "contract"), [("proxy.test", "deepseek"), ("other.test", "unknown, deepseek")]
)
def test_a_refusal_reveals_the_contract_of_its_whole_endpoint(folder, host, contract):
    (ask, call), (back, _) = bodies()
    model, url = {"model": "deepseek-v4-pro"}, "http://{}/v1/chat/completions".format
    refusal = {"error": {"message": REFUSAL}}
    log = [
        {"url": url(host), "request": ask | model, "response": call | model},
        {"url": url("proxy.test"), "request": back | model, "response": refusal},
    ]
    assert checked(folder, log)["provenance"]["contract"] == contract


def test_a_wrong_turn_in_a_project_is_told_the_way(starter):
    below = Folder(starter.path / "examples/chain").call("run").err
    assert "-c ../../endpoints.yaml" in below and "init" not in below
    assert "`-e chain`" in starter.call("run", "chain").err
    assert "is a scenario" in starter.call("check", "scenarios/tool-loop.yaml").out
    starter.call("run", "tool-loop", "-e", "vllm")
    starter.call("accept")
    assert "is a baseline" in starter.call("check", "cassettes/vllm/tool-loop.baseline.yaml").out


def test_running_a_recording_without_a_project_suggests_check(folder):
    folder.write("bug.yaml", cassette())
    assert "`hopreplay check bug.yaml`" in folder.call("run", "bug.yaml").err


@pytest.mark.parametrize(
    "env",
    [
        "\n      URL: {taps.outbound}",
        "\n      URL: {taps.outbound}/v1",
        "{URL: {taps.outbound}}",
        "{URL: {taps.outbound}/v1}",
        "{URL: http://localhost:{ports.app}}",
    ],
)
def test_an_unquoted_placeholder_is_advised_to_be_quoted(folder, env):
    folder.write("endpoints.yaml", f"entries:\n  app:\n    command: app\n    env: {env}\n")
    run = folder.call("run")
    assert (run.code, "quote the whole value" in run.err) == (2, True)


def test_a_context_window_may_be_given_in_thousands(starter):
    def cost(size):
        return starter.call("cost", "cassettes/vllm", "--json", "--context-window", size)

    assert cost("128k").out == cost("128000").out != cost("64k").out
    assert "such as 131072 or 128k" in cost("large").err
