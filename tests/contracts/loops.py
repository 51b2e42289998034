"""A tool loop with the scripted model, stopped before its second request, and ways to break it."""

import copy
import json
from dataclasses import replace

from replay.dialects import DIALECTS, read_reply, read_request
from replay.fake.scripted import ScriptedModel
from replay.model import Exchange, Recording
from tests.support.chains import shipped
from tests.support.core import issues_of, load_contract, result_of, violations

SCENARIO = shipped("tool-loop")
USER = {"role": "user", "content": "And tomorrow?"}


class Loop:
    def __init__(self, contract, model, **params):
        self.contract = load_contract(contract)
        self.dialect = dialect = DIALECTS[self.contract.dialect]
        self.url = dialect.route("http://127.0.0.1", model, False)
        self.exchanges = []
        self._model = ScriptedModel(SCENARIO, self.contract, model)

        def body(history):
            plain = dialect.write_request(SCENARIO, model, history)
            return copy.deepcopy(plain | self.contract.params_for(model) | params)

        history = dialect.write_user(SCENARIO.steps[0].user)
        first = self.send(body(history))
        reply = read_reply(first, dialect)
        self._issues = issues_of(reply.message, read_request(first), self.contract)
        history += dialect.echo(reply.body, next(iter(self.contract.reads), None))
        history += dialect.write_results([(call, "high") for call in reply.message.calls])
        self.body = body(history)

    def send(self, body):
        answer = self._model(Exchange(self.url, json.dumps(body)))
        moment = len(self.exchanges)
        self.exchanges.append(replace(answer, started=moment, ended=moment + 0.5))
        return answer

    def broken(self):
        """The rules that the last request broke."""
        found = violations(read_request(self.exchanges[-1]), self.contract, self._issues)
        return [each.rule for each in found if each.rule]

    def checked(self, named=True):
        recording = Recording("cassette", {}, tuple(self.exchanges))
        return result_of(recording, [self.contract] if named else [])


def _parent(body, path):
    """`H` is the history, whatever the dialect calls it."""
    history = next(key for key in ("messages", "input", "contents") if key in body)
    keys = [
        history if k == "H" else int(k) if k.lstrip("-").isdigit() else k for k in path.split(".")
    ]
    for key in keys[:-1]:
        body = body[key]
    return body, keys[-1]


def edit(path, change):
    def apply(body):
        holder, key = _parent(body, path)
        before = json.dumps(holder[key])
        holder[key] = change(holder[key])
        assert json.dumps(holder[key]) != before, f"{path} is as it was"

    return apply


def put(path, value):
    """Replace a value. As with `edit` and `drop`, a path that leads nowhere is an error."""
    return edit(path, lambda _: value)


def add(path, value):
    def apply(body):
        holder, key = _parent(body, path)
        assert key not in holder, f"{path} is there already"
        holder[key] = value

    return apply


def drop(path):
    def apply(body):
        holder, key = _parent(body, path)
        del holder[key]

    return apply


def both(*changes):
    return lambda body: [change(body) for change in changes]


UNANSWERED = put("H.-1", USER)
REPEATED = edit("H", lambda history: [*history, history[-1]])
EARLY = edit("H", lambda history: [history[0], history[-1], *history[1:-1]])
EMPTY = put("H", [])

DEEPSEEK = {
    "deepseek-messages": [
        ("state_missing", drop("H.-2.content.0")),
        ("unknown_result", put("H.-1.content.0.tool_use_id", "other")),
        ("missing_result", UNANSWERED),
        ("stray_result", REPEATED),
        ("early_result", EARLY),
        ("duplicate_id", edit("H.-2.content", lambda blocks: [*blocks, blocks[-1]])),
        ("no_messages", EMPTY),
        ("parameter", add("tool_choice", {"type": "tool", "name": SCENARIO.tools[0].name})),
    ],
    "deepseek-responses": [
        ("state_missing", drop("H.1")),
        ("state_missing", put("H.1.content.0.text", "")),
        ("state_missing", both(drop("H.1.content"), add("H.1.encrypted_content", "sealed"))),
        ("interleaved", edit("H", lambda h: [*h[:-1], USER | {"role": "assistant"}, h[-1]])),
        ("unknown_result", put("H.-1.call_id", "other")),
        ("missing_result", UNANSWERED),
        ("stray_result", edit("H", lambda history: [*history, history[-1] | {"call_id": "b"}])),
        ("early_result", EARLY),
        ("duplicate_id", edit("H", lambda h: [*h[:-1], h[-2], h[-1], h[-1]])),
        ("no_messages", EMPTY),
        ("parameter", add("tool_choice", "required")),
    ],
}
