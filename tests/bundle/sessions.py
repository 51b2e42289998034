"""Tool loops of any length in each dialect, as somebody else's recorder would keep them."""

import json

from replay.config.scenarios import ScenarioFile, build
from replay.dialects import DIALECTS, read_request
from replay.model import Exchange
from tests.support.chains import HOPS
from tests.support.core import load_contract
from tests.support.folder import ROOT
from tests.support.traffic import interaction

ENDPOINTS = {
    "chat": ("https://api.deepseek.com/v1", "deepseek-v4-pro", "deepseek"),
    "messages": ("https://api.anthropic.com", "claude-sonnet-4-6", "anthropic"),
    "responses": ("https://api.openai.com/v1", "gpt-5", "openai-responses"),
    "gemini": ("https://generativelanguage.googleapis.com", "gemini-3-pro-preview", "gemini"),
    "converse": (
        "https://bedrock-runtime.us-east-1.amazonaws.com",
        "us.anthropic.claude-sonnet-4-6",
        "bedrock-claude",
    ),
    "ollama": ("http://localhost:11434", "qwen3", "ollama-native"),
    "cohere": ("https://api.cohere.com", "command-a-plus-05-2026", "cohere"),
    "interactions": (
        "https://generativelanguage.googleapis.com",
        "gemini-3-pro-preview",
        "gemini-interactions",
    ),
}
FORMS = [(dialect, stream) for dialect in ENDPOINTS for stream in (False, True)]


def script(turns, word=lambda turn: f"harbour {turn}"):
    """Each user turn is one call and one answer. `word` is in every text of its turn."""
    schema = {"type": "object", "properties": {"port": {"type": "string"}}, "required": ["port"]}
    tools = [{"name": f"tool{n}", "description": word(0), "parameters": schema} for n in range(3)]
    steps = []
    for turn in range(turns):
        said, name = word(turn), f"tool{turn % 3}"
        call = {"name": name, "arguments": {"port": said}}
        steps += [
            {"user": f"When is high tide at {said}?"},
            {"assistant": {"reasoning": f"Look up {said} in the table.", "tool_calls": [call]}},
            {"tool": {"name": name, "result": said}},
            {"assistant": {"reasoning": f"That settles {said}.", "content": said}},
        ]
    return {"system": f"You work at {word(0)}.", "tools": tools, "steps": steps}


def foreign(name, stream, document, lost_in=0):
    """A vcrpy cassette, in which one turn's call comes back without its state."""
    dialect, (base, model, known) = DIALECTS[name], ENDPOINTS[name]
    contract = load_contract(known)
    params = contract.params_for(model)
    params |= {"reasoning": {"summary": "auto"}} if name == "responses" else {}
    scenario = build("s", ScenarioFile.model_validate(document), stream)
    url, history, calls, interactions = dialect.route(base, model, stream), [], (), []
    for step in scenario.steps:
        results = [(call, each.result) for call, each in zip(calls, step.results, strict=True)]
        history += dialect.write_results(results) if results else dialect.write_user(step.user)
        sent = json.dumps(dialect.write_request(scenario, model, history) | params)
        request = read_request(Exchange(url, sent))
        body = dialect.write_reply(scenario.written(step.place), request, contract.emits)
        for item in body["output"] if name == "responses" else ():  # a summary has several parts
            for part in item.get("summary", ())[:1]:
                item["summary"] += [part | {"text": f"**Step {n}**"} for n in range(5)]
        answer = "".join(dialect.split(body, request)) if stream else body
        interactions.append(interaction(sent, answer, url))
        calls = dialect.read_reply(body).message.calls
        lost = calls and step.place.turn == lost_in + 1
        history += dialect.echo(body, None if lost else contract.reads[0])
    return {"interactions": interactions}


def chain(changes, contract="deepseek", hops=HOPS):
    """An entry for the real chain with three probes and two taps."""
    env = {
        "BASE_URL": "{taps.outbound}",
        "UPSTREAM": "{taps.gateway}",
        "GATEWAY_PORT": "{ports.gateway}",
        "WIRE_NAME": "reasoning_content",
    }
    command = ["{python}", "-S", str(ROOT / "tests/support/mutable_chain.py"), *changes.split()]
    return {"command": command, "env": env, "hops": hops, "contract": contract, "model": "m"}


def findings(run):
    (result,) = run.results
    keys = ("kind", "severity", "field", "hop", "after", "masked_at", "fix", "status")
    return result["verdict"], [tuple(each[key] for key in keys) for each in result["findings"]]
