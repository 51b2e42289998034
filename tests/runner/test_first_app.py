"""What someone meets who puts a small app of their own into the starter."""

import pytest

from replay.config.project import load_project
from replay.errors import InputError
from tests.support.folder import ROOT
from tests.support.pytests import run_pytest

APP = """
import json, os, urllib.request, replay
env = os.environ
tools = [{"type": "function", "function": {"name": "lookup_order"}}]
history = [{"role": "user", "content": "Where is order 42?"}]
while True:
    body = json.dumps({"model": "m", "messages": history, "tools": tools}).encode()
    answer = json.load(urllib.request.urlopen(env["BASE"] + "/chat/completions", body))
    history.append(message := answer["choices"][0]["message"])
    for name in env.get("PROBES", "").split():
        replay.probe(name, history)
    if not message.get("tool_calls"):
        break
    for call in message["tool_calls"]:
        text = {"lookup_order": "sent"}[call["function"]["name"]] if "STRICT" in env else "?"
        history.append({"role": "tool", "tool_call_id": call["id"], "content": text})
"""
CLAUDE = """
import anthropic
client, history = anthropic.Anthropic(), [{"role": "user", "content": "Hello"}]
tools = [{"name": "get_weather", "input_schema": {"type": "object"}}]
thinking = {"type": "enabled", "budget_tokens": 2000}
for _ in range(2):
    blocks = client.messages.create(
        model="claude-sonnet-4-5", max_tokens=4000, thinking=thinking, tools=tools, messages=history
    ).content
    results = [{"type": "tool_result", "tool_use_id": b.id} for b in blocks if b.type == "tool_use"]
    history += [{"role": "assistant", "content": blocks}, {"role": "user", "content": results}]
"""


def app(folder, source=APP, scenario="tool-loop", probes=(), contract="deepseek", **env):
    folder.scenarios(scenario)
    folder.write("app.py", source)
    hops = [*({"name": name, "probe": True} for name in probes), {"name": "outbound", "tap": {}}]
    entry = {"command": ["{python}", "app.py"], "env": {"BASE": "{taps.outbound}/v1"} | env}
    return folder.entries(app=entry | {"model": "m", "contract": contract, "hops": hops})


def claude(folder, base="{taps.outbound}", **more):
    app(folder, CLAUDE, ANTHROPIC_BASE_URL=base, **more)
    folder.edit("scenarios/tool-loop.yaml", "stream: both", "stream: false")
    return folder.call("run", "--json", ANTHROPIC_API_KEY="").results[0]


def first(folder, *arguments, **env):
    return folder.call("run", "--json", *arguments, **env).results[0]


def test_a_tool_that_the_app_lacks_leads_the_reason(folder):
    app(folder, STRICT="1")
    result = first(folder)
    cause, cure, *crash = result["reason"].splitlines()
    assert result["verdict"] == "error" and "KeyError" in crash[-1]
    assert cause.endswith("does not offer: get_weather, where the app has lookup_order.")
    assert cure == "Write a scenario with the app's own tools."
    recorded = first(folder, ROOT / "cassettes/vllm/tool-loop.yaml")["reason"]
    assert "recorded_1_get_weather, where" in recorded and "unknown tool with any text" in recorded


def test_a_crash_after_the_unknown_tool_was_answered_is_not_put_down_to_it(folder):
    app(folder, APP + "raise SystemExit(3)")
    assert first(folder)["reason"] == "the command exited with status 3"


def test_an_app_with_one_turn_is_told_to_send_the_others(folder):
    app(folder, scenario="second-turn")
    assert "has to send every user turn" in first(folder)["reason"]


def test_an_app_that_never_streams_is_not_shown_as_streamed(folder):
    app(folder)
    run = folder.call("run")
    assert run.code == 0 and run.out.count("pass, not streamed") == 1
    assert run.out.count("Streaming was not tested") == 1
    results = folder.call("run", "--json").results
    assert ["stream_not_tested" in each["provenance"] for each in results] == [False, True]
    assert not any(each["findings"] for each in results)


def test_a_doubled_version_is_a_404_that_says_so(folder):
    result = claude(folder, "{taps.outbound}/v1", contract="anthropic")
    assert result["verdict"] == "error"
    assert "404: /v1/v1/messages has the version twice" in result["reason"].splitlines()[0]


def test_another_dialect_under_a_prefix_passes_and_names_its_contract(folder):
    result = claude(folder, "{taps.outbound}/v1/team/anthropic")
    assert (result["verdict"], result["provenance"]["contract"]) == ("pass", "unknown")
    assert "Set `contract` to anthropic" in result["provenance"]["contract_not_applied"]


def test_a_key_gets_a_dummy_whether_or_not_it_is_set(folder):
    app(
        folder,
        APP + "assert env['OPENAI_API_KEY'] == env['GOOGLE_API_KEY'] == 'offline'",
    )
    assert first(folder, OPENAI_API_KEY="", GOOGLE_API_KEY="own")["verdict"] == "pass"


def test_probes_under_other_names_are_named(folder):
    app(folder, probes=["memory"], PROBES="memroy")
    assert first(folder)["reason"] == "the hop memory showed nothing; probes arrived as 'memroy'"
    app(folder, PROBES="sdk memory")
    assert "Probes arrived as 'sdk', 'memory', and were ignored" in folder.call("run").out


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("{tap.outbound}/v1", "{taps.outbound}"),
        ("{Taps_outbond}", "{taps.outbound}"),
        ("${taps.outbound}", "{taps.outbound}"),
        ("{{ taps.outbound }}", "{taps.outbound}"),
        ("{ports.db} {port.db}", "{ports.db}"),
        ("{pyhton}", "{python}"),
    ],
)
def test_a_near_miss_of_a_placeholder_is_refused(folder, written, meant):
    with pytest.raises(InputError, match=r"endpoints\.yaml:\d+") as refusal:
        load_project(app(folder, TEXT=written))
    assert f"Did you mean '{meant}'?" in str(refusal.value)


def test_other_braces_stay_text(folder):
    text = '{"a":{ports.db}} ${PORT} ${PYTHON} { port } {tap.name} {tags.0} {outbound} {{.Id}} {}'
    assert load_project(app(folder, TEXT=text)).targets["app"].entry.env["TEXT"] == text


def test_a_scripted_engine_has_no_cost_line_and_an_empty_thought_is_not_blind(folder):
    folder.call("init", ".")
    run = folder.call("run", "empty-reasoning", "--entry", "vllm")
    assert run.code == 0 and "cost of" not in run.out
    counted = folder.call("cost", "cassettes/vllm").out
    assert "trace: raw" in counted and "blind" not in counted


def test_the_fixture_explains_its_own_misuse(folder):
    folder.write("app.py", APP)
    folder.write("claude.py", CLAUDE)
    folder.write("loop.yaml", (ROOT / "scenarios/tool-loop.yaml").read_bytes())
    suite = """
import runpy, pytest
@pytest.mark.hopreplay(contarct="anthropic")
def test_typo(hopreplay): pass
@pytest.mark.hopreplay("tool-loop")
def test_name(hopreplay): pass
@pytest.mark.hopreplay("loop.yaml")
def test_tool(hopreplay, monkeypatch):
    monkeypatch.setenv("BASE", hopreplay.base_url)
    runpy.run_path("app.py")
def test_claude(hopreplay): runpy.run_path("claude.py")
"""
    folder.write("test_mine.py", suite)
    run = run_pytest(folder, STRICT="1")
    assert "no argument 'contarct'. Did you mean 'contract'?" in run.reports["test_typo"]
    assert f"no scenarios folder in {folder.path}, or above" in run.reports["test_name"]
    assert "where the app has lookup_order" in run.reports["test_tool"]
    assert run.outcomes["test_claude"] == "pass", run.reports["test_claude"]
    assert "TypeError" not in run.out
