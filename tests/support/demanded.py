"""An app in every dialect that runs its tool loop against the improvising model, in memory."""

import json
from dataclasses import replace

from replay.config.scenarios import ScenarioFile, build
from replay.dialects import DIALECTS, read_reply, read_request
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange, Recording
from tests.support.core import Session, judge, load_contract, scripted_contracts
from tests.support.wires import WIRES, RecordedTurn

SCHEMA = {"type": "object", "properties": {"port": {"type": "string"}}, "required": ["port"]}
_TIDE = {"name": "get_tide", "parameters": SCHEMA}
_TOOLS = {
    "messages": {"name": "get_tide", "input_schema": SCHEMA},
    "responses": {"type": "function", **_TIDE},
    "interactions": {"type": "function", **_TIDE},
    "gemini": {"functionDeclarations": [_TIDE]},
    "converse": {"toolSpec": {"name": "get_tide", "inputSchema": {"json": SCHEMA}}},
}
_MODELS = {"responses": "gpt-5.6", "gemini": "gemini-3.5-pro", "vllm": "qwen3"}
_WIRES = WIRES | {"vllm": WIRES["chat"]}
_STREAMED = {":generateContent": ":streamGenerateContent?alt=sse", "/converse": "/converse-stream"}
NAMES = tuple(_WIRES)


class App:
    """`keep` takes a turn's items and their results, and returns what goes into the history.

    `hear` takes the text of a response, and returns what the app reads of it.
    """

    def __init__(self, name, *, stream=False, keep=None, hear=str, wanted=(), **parameters):
        self.name, self.stream, self.keep = name, stream, keep or (lambda turn, rest: turn + rest)
        self.hear = hear
        self.wire = replace(_WIRES[name], model=_MODELS.get(name, _WIRES[name].model))
        self.contract = load_contract(name) if name in ("vllm", "openrouter") else None
        spec = ScenarioFile.model_validate({"improvise": {"tools": wanted}})
        self.scenario = build("try", spec, stream=False)
        self._model = ScriptedModel(self.scenario, self.contract, "m")
        tools = [_TOOLS.get(name, {"type": "function", "function": _TIDE})]
        offer = {"toolConfig": {"tools": tools}} if name == "converse" else {"tools": tools}
        self.parameters = offer | parameters
        self.history, self.exchanges, self.replies = [], [], []

    def ask(self, question="When is high tide?"):
        """Play one user turn, or as much of it as the model accepts."""
        self.history += self.wire.user(question)
        while message := self._send():
            calls = tuple((call.id, "") for call in message.calls)
            results = json.dumps(self.wire.results(RecordedTurn(None, None, calls)))
            results = json.loads(results.replace('"tide"', '"get_tide"'))
            self.history += self.keep(_items(self.replies[-1].body), results)
            if not calls:
                break
        return self

    def _send(self):
        path = self.wire.url.split(self.wire.host)[1]
        body = self.wire.body(self.history, **self.parameters)
        if self.name not in ("gemini", "converse"):
            body["stream"] = self.stream
        for plain, streamed in _STREAMED.items() if self.stream else ():
            path = path.replace(plain, streamed)
        exchange = self._model(Exchange(f"http://127.0.0.1{path}", json.dumps(body)))
        at = len(self.exchanges)
        self.exchanges.append(replace(exchange, started=at, ended=at + 0.5))
        heard = replace(exchange, response=self.hear(exchange.response))
        self.replies.append(read_reply(heard, DIALECTS[read_request(exchange).dialect]))
        return self.replies[-1].message

    def result(self):
        facts = {"contract": self.contract.name} if self.contract else {}
        recording = Recording("scripted", facts, tuple(self.exchanges), scenario=self.scenario)
        return judge(Session(recording, scripted_contracts(self.contract)))


def _items(body):
    body = json.loads(json.dumps(body))
    if "choices" in body:
        return [body["choices"][0]["message"]]
    if "candidates" in body:
        return [body["candidates"][0]["content"]]
    if body.get("type") == "message":
        return [{"role": "assistant", "content": body["content"]}]
    listed = body.get("output", body.get("steps", body))
    return listed if isinstance(listed, list) else [listed["message"]]
