"""Projects of any size, with cassettes recorded from the scripted model."""

from dataclasses import replace
from pathlib import Path

from replay.config.project import load_project
from replay.config.scenarios import ScenarioFile, build
from replay.fake.scripted import ScriptedModel
from replay.files.cassettes import cassette_path, write_cassette
from replay.files.writing import as_yaml
from replay.model import JSON, Recording
from replay.runner.conversation import Conversation

ENTRY, MODEL, BASE = "model", "deepseek-v4-pro", "http://model.invalid"
TOOL = {
    "name": "get_weather",
    "description": "Current weather of a city",
    "parameters": {"type": "object", "properties": {"city": {"type": "string"}}},
}
_THOUGHT = "I have no live data on {}, so I will call the tool before I compare the cities. "


def write_project(root: Path, scenarios: int, turns: int) -> list[Recording]:
    """Each scenario is a tool loop of `turns` requests, unlike any other."""
    (root / "scenarios").mkdir(parents=True)
    entries = {ENTRY: {"url": BASE, "model": MODEL, "contract": "deepseek"}}
    (root / "endpoints.yaml").write_text(as_yaml({"version": 1, "entries": entries}))
    target = load_project(root / "endpoints.yaml").targets[ENTRY]
    facts = {"endpoint": BASE, "model": MODEL, "contract": target.contract.name}
    recordings = []
    for number in range(scenarios):
        name, document = f"loop-{number:05}", _tool_loop(number, turns)
        (root / "scenarios" / f"{name}.yaml").write_text(as_yaml(document), encoding="utf-8")
        scenario = build(name, ScenarioFile.model_validate(document), stream=False)
        model = ScriptedModel(scenario, target.contract, MODEL)
        exchanges = tuple(Conversation(scenario, target, model, BASE).play())
        assert [each.status for each in exchanges] == [200] * turns
        recording = Recording("scripted", facts, exchanges, scenario=scenario, entry=ENTRY)
        recordings.append(replace(recording, direct=True))
        write_cassette(cassette_path(root, ENTRY, name), recordings[-1])
    return recordings


def write_plain_cassette(path: Path, recording: Recording) -> None:
    """The same traffic with nothing of ours beside it, so that a peer has no more to read."""
    headers = {"content-type": ["application/json"]}
    interactions = [
        {
            "request": {"method": "POST", "uri": e.url, "headers": headers, "body": e.request},
            "response": {
                "status": {"code": 200, "message": "OK"},
                "headers": headers,
                "body": {"string": e.response},
            },
        }
        for e in recording.exchanges
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(as_yaml({"version": 1, "interactions": interactions}), encoding="utf-8")


def _tool_loop(number: int, turns: int) -> JSON:
    steps: list[JSON] = [{"user": f"What is the weather along route {number}?"}]
    for turn in range(1, turns):
        city = f"city {number}.{turn}"
        call = {"name": TOOL["name"], "arguments": {"city": city}}
        steps += [
            {"assistant": {"reasoning": _THOUGHT.format(city) * 5, "tool_calls": [call]}},
            {"tool": {"name": TOOL["name"], "result": "24 °C, rain"}},
        ]
    steps.append({"assistant": {"reasoning": "That is every city.", "content": "It rains."}})
    return {"version": 1, "tools": [TOOL], "steps": steps}
