"""Training text: the shipped scenarios in varied wordings, as the served templates render them."""

import json
from functools import partial
from pathlib import Path

import yaml
from jinja2.sandbox import SandboxedEnvironment

SERVERS = Path(__file__).resolve().parents[1]
END = "<|im_end|>"
OPENINGS = ["", "Okay. ", "Let me think. ", "Right. "]
ASIDES = ["", "", "One moment.", "I will look that up."]
ONCE_MORE = "I should check that once more."
EXTRA_CALL = 0.2
"""How often a call is made twice at once, and how often again in one more round."""
JSON_START = '{"'
COMPACT = {"separators": (",", ":"), "ensure_ascii": False}
ARGUMENT_STYLES = [
    {"ensure_ascii": False},  # llama.cpp 9222
    COMPACT | {"ensure_ascii": True},  # llama.cpp 8224
    COMPACT,  # Ollama 0.24
    COMPACT | {"sort_keys": True},  # Ollama 0.11
]
"""How each server writes the arguments of an earlier call into the prompt."""

SCENARIOS = [
    scenario
    for path in sorted((SERVERS.parents[1] / "scenarios").glob("*.yaml"))
    if "entries" not in (scenario := yaml.safe_load(path.read_bytes()))
]
GOOD, DROPS = (
    SandboxedEnvironment().from_string((SERVERS / f"templates/{name}.jinja").read_text())
    for name in ("good", "drops")
)


def sequences(scenario, random):
    """Return one play as sequences of (text, whether the model writes it) pairs.

    A new sequence starts wherever a prompt does not extend the text so far.
    """
    template = random.choice([GOOD, GOOD, DROPS])
    style = random.choice(ARGUMENT_STYLES)
    kept_newline = random.choice([None, "content", "reasoning_content"])
    tools = [{"function": tool} for tool in scenario["tools"]]
    render = partial(template.render, tools=tools, add_generation_prompt=True)
    history, found, forced, so_far = [], [], [], None
    for message in _messages(scenario, random):
        if message["role"] == "assistant":
            prompt = render(messages=history)
            if so_far is None or not prompt.startswith(so_far):
                found.append([])
                so_far = ""
            answer = _generated(message)
            found[-1] += [(prompt.removeprefix(so_far), False), (answer, True)]
            so_far = prompt + answer
            if message["content"].startswith(JSON_START):
                forced += _under_a_grammar(message, history, render)
        history.append(_spelled(message, style, kept_newline))
    return found + forced


def _under_a_grammar(message, history, render):
    """Ollama forces JSON from the first token, or in a second turn after the reasoning."""
    thought = {"role": "assistant", "reasoning_content": message["reasoning_content"] + "\n"}
    rest = message["content"].removeprefix(JSON_START) + END
    for messages in (history, [*history, thought]):
        yield [(render(messages=messages), False), (JSON_START, False), (rest, True)]


def _messages(scenario, random):
    for step in scenario["steps"]:
        kind, body = next(iter(step.items()))
        if kind == "user":
            yield {"role": "user", "content": body}
        elif kind == "assistant":
            calls, results = body.get("tool_calls", []), []
            twice = len(calls) == 1 and random.random() < EXTRA_CALL
            yield _assistant(body, calls * (1 + twice), random)
        elif kind == "tool":
            results.append({"role": "tool", "content": body["result"]})
        else:
            yield from results * (1 + twice)
            # The prompt does not show a `tool_choice` or a format, so the model has to know them.
            if "params" not in body and random.random() < EXTRA_CALL:
                yield _assistant({"reasoning": ONCE_MORE}, calls, random)
                yield from results


def _assistant(written, calls, random):
    reasoning = written["reasoning"] and random.choice(OPENINGS) + written["reasoning"]
    content = random.choice(ASIDES) if calls else written["content"]
    return {"role": "assistant", "reasoning_content": reasoning, "content": content, "calls": calls}


def _spelled(message, style, kept_newline):
    """Return a message as it comes back. Some parsers keep the newline before a marker."""
    calls = [
        {"function": call | {"arguments": json.dumps(call["arguments"], **style)}}
        for call in message.get("calls", [])
    ]
    if calls and message.get(kept_newline):
        message = message | {kept_newline: message[kept_newline] + "\n"}
    return message | {"tool_calls": calls}


def _generated(message):
    calls = (json.dumps(call, ensure_ascii=False) for call in message["calls"])
    parts = [message["content"], *(f"<tool_call>\n{call}\n</tool_call>" for call in calls)]
    body = "\n".join(filter(None, parts))
    return f"<think>\n{message['reasoning_content']}\n</think>\n\n{body}{END}"
