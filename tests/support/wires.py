"""One tool loop in each dialect, written by hand, and recordings of it built in memory."""

import json
from base64 import b64encode
from dataclasses import dataclass, replace
from hashlib import sha512

from replay.model import Exchange, Hop, Recording, Snapshot
from tests.support.bundles import assert_survives_bundling
from tests.support.core import result_of


@dataclass(frozen=True)
class RecordedTurn:
    """One answer of a model. None stands for a field that is absent."""

    reasoning: str | None
    signature: str | None
    calls: tuple[tuple[str, str], ...] = ()
    """The id of each, and the port that it asks about."""
    text: str | None = None

    def but(self, **changes):
        return replace(self, **changes)

    @property
    def bare(self):
        return self.but(reasoning=None, signature=None)


def said(reasoning, *calls, text=None):
    return RecordedTurn(
        reasoning, b64encode(sha512(reasoning.encode()).digest()).decode(), calls, text
    )


R = "Check the tide table first, and then the wind."
FIRST = said(R, ("call_7f3a9c1e5b2d", "Oban"))
PARALLEL = said(R, *FIRST.calls, ("call_0d8e6f4a2c1b", "Mallaig"))
SECOND = said("Oban is done, so Mallaig is next.", PARALLEL.calls[1])
FINAL = said("I have all that I need.", text="High tide is at six.")


def given(**fields):
    return {key: value for key, value in fields.items() if value is not None}


@dataclass(frozen=True)
class Chat:
    host: str = "api.deepseek.com"
    model: str = "deepseek-v4-pro"
    path = "/v1/chat/completions"
    key = "messages"
    tools = ({"type": "function", "function": {"name": "tide"}},)

    @property
    def url(self):
        return f"https://{self.host}{self.path.format(model=self.model)}"

    def body(self, items, **more):
        return {"model": self.model, "tools": self.tools, self.key: items} | more

    def loop(self, *turns, prompt="When is high tide?"):
        """The history after these turns, each with its results."""
        return self.user(prompt) + [i for t in turns for i in self.turn(t) + self.results(t)]

    def user(self, text):
        return [{"role": "user", "content": text}]

    def state(self, turn):
        return given(reasoning_content=turn.reasoning)

    def turn(self, turn):
        calls = [
            {"id": id_, "type": "function", "function": {"name": "tide", "arguments": _port(port)}}
            for id_, port in turn.calls
        ]
        message = {"role": "assistant", "content": turn.text}
        return [message | self.state(turn) | given(tool_calls=calls or None)]

    def results(self, turn):
        return [{"role": "tool", "tool_call_id": id_, "content": "six"} for id_, _ in turn.calls]

    def reply(self, items):
        finish = "tool_calls" if items[0].get("tool_calls") else "stop"
        return {"choices": [{"index": 0, "message": items[0], "finish_reason": finish}]}


def _port(name):
    return json.dumps({"port": name})


@dataclass(frozen=True)
class OpenRouter(Chat):
    host: str = "openrouter.ai"
    model: str = "anthropic/claude-sonnet-4.6"
    path = "/api/v1/chat/completions"

    def state(self, turn):
        entry = given(text=turn.reasoning, signature=turn.signature)
        head = {"type": "reasoning.text", "format": "anthropic-claude-v1", "index": 0}
        return given(reasoning=turn.reasoning, reasoning_details=[head | entry] if entry else None)


@dataclass(frozen=True)
class Messages(Chat):
    host: str = "api.anthropic.com"
    model: str = "claude-sonnet-4-6"
    path = "/v1/messages"
    tools = ({"name": "tide", "input_schema": {"type": "object"}},)

    def body(self, items, **more):
        return super().body(items, **{"thinking": {"type": "adaptive"}} | more)

    def turn(self, turn):
        state = given(thinking=turn.reasoning, signature=turn.signature)
        blocks = [{"type": "thinking"} | state] if state else []
        blocks += [{"type": "text", "text": turn.text}] if turn.text else []
        blocks += (
            {"type": "tool_use", "id": id_, "name": "tide", "input": {"port": port}}
            for id_, port in turn.calls
        )
        return [{"role": "assistant", "content": blocks}]

    def results(self, turn):
        blocks = [
            {"type": "tool_result", "tool_use_id": i, "content": "six"} for i, _ in turn.calls
        ]
        return [{"role": "user", "content": blocks}] if blocks else []

    def reply(self, items):
        return items[0] | {"type": "message", "stop_reason": "end_turn"}


@dataclass(frozen=True)
class Responses(Chat):
    host: str = "api.openai.com"
    model: str = "gpt-5"
    path = "/v1/responses"
    key = "input"
    tools = ({"type": "function", "name": "tide"},)

    def body(self, items, **more):
        return super().body(items, **{"store": False} | more)

    def turn(self, turn):
        items = []
        if (turn.reasoning, turn.signature) != (None, None):
            id_ = f"rs_{sha512(repr(turn.calls).encode()).hexdigest()[:24]}"
            summary = [{"type": "summary_text", "text": turn.reasoning}] if turn.reasoning else []
            head = {"type": "reasoning", "id": id_, "summary": summary}
            items.append(head | given(encrypted_content=turn.signature))
        if turn.text:
            content = [{"type": "output_text", "text": turn.text}]
            items.append({"type": "message", "role": "assistant", "content": content})
        return items + [
            {"type": "function_call", "call_id": id_, "name": "tide", "arguments": _port(port)}
            for id_, port in turn.calls
        ]

    def results(self, turn):
        return [
            {"type": "function_call_output", "call_id": i, "output": "six"} for i, _ in turn.calls
        ]

    def reply(self, items):
        return {"id": "resp_1", "status": "completed", "output": items}


@dataclass(frozen=True)
class Gemini(Chat):
    host: str = "generativelanguage.googleapis.com"
    model: str = "gemini-3-pro-preview"
    path = "/v1beta/models/{model}:generateContent"
    tools = ({"functionDeclarations": [{"name": "tide"}]},)

    def body(self, items, **more):
        return {"contents": items, "tools": self.tools} | more

    def user(self, text):
        return [{"role": "user", "parts": [{"text": text}]}]

    def turn(self, turn):
        thoughts = [{"text": turn.reasoning, "thought": True}] if turn.reasoning else []
        texts = [{"text": turn.text}] if turn.text else []
        calls = [{"functionCall": {"name": "tide", "args": {"port": p}}} for _, p in turn.calls]
        (calls or texts or [{}])[0].update(given(thoughtSignature=turn.signature))
        return [{"role": "model", "parts": thoughts + texts + calls}]

    def results(self, turn):
        parts = [{"functionResponse": {"name": "tide", "response": {"at": 6}}} for _ in turn.calls]
        return [{"role": "user", "parts": parts}] if parts else []

    def reply(self, items):
        return {"candidates": [{"content": items[0], "finishReason": "STOP"}]}


@dataclass(frozen=True)
class Ollama(Chat):
    host: str = "ollama.com"
    model: str = "qwen3"
    path = "/api/chat"

    def turn(self, turn):
        calls = [
            {"id": id_, "function": {"name": "tide", "arguments": {"port": port}}}
            for id_, port in turn.calls
        ]
        message = {"role": "assistant", "content": turn.text or ""}
        return [message | given(thinking=turn.reasoning, tool_calls=calls or None)]

    def results(self, turn):
        return [{"role": "tool", "tool_name": "tide", "content": "six"} for _ in turn.calls]

    def reply(self, items):
        return {"model": self.model, "message": items[0], "done": True, "done_reason": "stop"}


@dataclass(frozen=True)
class Cohere(Chat):
    host: str = "api.cohere.com"
    model: str = "command-a-plus-05-2026"
    path = "/v2/chat"

    def state(self, turn):
        blocks = {"thinking": turn.reasoning, "text": turn.text}
        return {"content": [{"type": key, key: text} for key, text in given(**blocks).items()]}

    def reply(self, items):
        return {"id": "6a25", "message": items[0], "finish_reason": "COMPLETE"}


@dataclass(frozen=True)
class Interactions(Responses):
    host: str = "generativelanguage.googleapis.com"
    model: str = "gemini-3-pro-preview"
    path = "/v1beta/interactions"

    def user(self, text):
        return [{"type": "user_input", "content": [{"type": "text", "text": text}]}]

    def turn(self, turn):
        summary = [{"type": "text", "text": turn.reasoning}] if turn.reasoning else None
        state = given(signature=turn.signature, summary=summary)
        steps = [{"type": "thought"} | state] if state else []
        if turn.text:
            steps.append({"type": "model_output", "content": [{"type": "text", "text": turn.text}]})
        return steps + [
            {"type": "function_call", "id": id_, "name": "tide", "arguments": {"port": port}}
            for id_, port in turn.calls
        ]

    def results(self, turn):
        return [{"type": "function_result", "call_id": i, "result": "six"} for i, _ in turn.calls]

    def reply(self, items):
        return {"id": "v1_1", "status": "completed", "steps": items}


@dataclass(frozen=True)
class Converse(Chat):
    host: str = "bedrock-runtime.us-east-1.amazonaws.com"
    model: str = "us.anthropic.claude-sonnet-4-6"
    path = "/model/{model}/converse"
    tools = ({"toolSpec": {"name": "tide", "inputSchema": {"json": {"type": "object"}}}},)

    def body(self, items, **more):
        thinking = {"additionalModelRequestFields": {"thinking": {"type": "adaptive"}}}
        return {"messages": items, "toolConfig": {"tools": self.tools}} | thinking | more

    def user(self, text):
        return [{"role": "user", "content": [{"text": text}]}]

    def turn(self, turn):
        state = given(text=turn.reasoning, signature=turn.signature)
        blocks = [{"reasoningContent": {"reasoningText": state}}] if state else []
        blocks += [{"text": turn.text}] if turn.text else []
        blocks += (
            {"toolUse": {"toolUseId": id_, "name": "tide", "input": {"port": port}}}
            for id_, port in turn.calls
        )
        return [{"role": "assistant", "content": blocks}]

    def results(self, turn):
        six = [{"text": "six"}]
        blocks = [{"toolResult": {"toolUseId": id_, "content": six}} for id_, _ in turn.calls]
        return [{"role": "user", "content": blocks}] if blocks else []

    def reply(self, items):
        return {"output": {"message": items[0]}, "stopReason": "end_turn"}


SIGNING = {
    "converse": Converse(),
    "messages": Messages(),
    "responses": Responses(),
    "gemini": Gemini(),
    "openrouter": OpenRouter(),
}
WIRES = SIGNING | {
    "chat": Chat(),
    "ollama": Ollama(),
    "cohere": Cohere(),
    "interactions": Interactions(),
}


def ask(wire, items, answer=FINAL, **parameters):
    """`answer` is a turn, its items on the wire, or the words of a 400."""
    request = json.dumps(wire.body(items, **parameters))
    if isinstance(answer, str):
        return Exchange(wire.url, request, 400, json.dumps({"error": {"message": answer}}))
    reply = wire.reply(wire.turn(answer) if isinstance(answer, RecordedTurn) else answer)
    return Exchange(wire.url, request, 200, json.dumps(reply))


def judged(*steps):
    """In order of time: an exchange, `[outbound, gateway]` for one at two taps, or a Snapshot."""
    exchanges, snapshots = [], []
    for at, step in enumerate(steps):
        if isinstance(step, Snapshot):
            snapshots.append(replace(step, at=at))
            continue
        taps = step if isinstance(step, list) else [step]
        for tap, at_tap in zip(("outbound", "gateway"), taps, strict=False):
            exchanges.append(replace(at_tap, hop=tap, started=at, ended=at + 0.5))
    hops = [Hop(name, tap=False) for name in dict.fromkeys(each.hop for each in snapshots)]
    hops += (Hop(name, tap=True) for name in dict.fromkeys(each.hop for each in exchanges))
    recording = Recording("live", {}, tuple(exchanges), tuple(snapshots), tuple(hops))
    result = result_of(recording)
    assert_survives_bundling(recording, result)
    return result


def found(result, *names):
    return [tuple(getattr(finding, name) for name in names) for finding in result.findings]
