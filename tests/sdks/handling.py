"""Whether hopreplay handles a name, as its own declarations and behaviour tell."""

import json
from dataclasses import replace

from replay.dialects import DIALECTS, MALFORMED, read_reply
from replay.model import Exchange, Reply, Request
from replay.net.providers import provider_urls
from tests.support.core import choose, fits, shipped

_THINKING = {"type": "thinking", "thinking": "Hm.", "signature": "c2ln"}
_MEMBERS = ("id", "call_id", "name", "text", "thinking", "data", "encrypted_content", "arguments")
_FILLED = dict.fromkeys(_MEMBERS, "x")
_VALUES = ("x", _FILLED, [_FILLED])


def _turn(dialect, block):
    """Return the items of a history that has a block in the model's turn."""
    if dialect in ("responses", "interactions"):
        return [block]
    if dialect == "gemini":
        return [{"role": "model", "parts": [block]}]
    before = [_THINKING] if dialect == "messages" else []
    return [{"role": "assistant", "content": [*before, block]}]


def _reply(dialect, items, finish=None):
    return {
        "chat": {"choices": [{"message": items[0], "finish_reason": finish}]},
        "messages": items[0] | {"stop_reason": finish},
        "responses": {"output": items, "status": finish},
        "interactions": {"steps": items, "status": finish},
        "gemini": {"candidates": [{"content": items[0], "finishReason": finish}]},
        "converse": {"output": {"message": items[0]}, "stopReason": finish},
        "cohere": {"message": items[0], "finish_reason": finish},
        "ollama": {"message": items[0], "done": True, "done_reason": finish},
    }[dialect]


def _meaning(name, items):
    """Return what a dialect makes of items, sent and issued, apart from carrying them along."""
    dialect = DIALECTS[name]
    try:
        sent = dialect.read_request("", {dialect.history: items}).messages
        issued = dialect.read_reply(_reply(name, items)).message
    except MALFORMED:
        return None
    return [each and replace(each, fields=(), raw=None) for each in (*sent, issued)]


def _is_read(dialect, name, items_with):
    """Whether a name is read otherwise than a made-up one.

    That has the same ending, since a guess from an ending such as `_call` may be wrong.
    """
    return any(
        (meaning := _meaning(dialect, items_with(name, value)))
        and meaning != _meaning(dialect, items_with(f"made_up_{name}", value))
        for value in _VALUES
    )


def _is_declared(dialect, name):
    layout, harmless = DIALECTS[dialect].layout, DIALECTS[dialect].harmless
    lists = (layout.inert_types, layout.beside_text, layout.in_place_of_text, layout.cache_markers)
    lists += (DIALECTS[dialect].fields, harmless.never_state, harmless.output_only)
    return name in " ".join(text for each in lists for text in each).split()


def block(source, name):
    def items_with(name, value):
        by_key = source.dialect in ("gemini", "converse")
        return _turn(source.dialect, {name: value} if by_key else _FILLED | {"type": name})

    return _is_declared(source.dialect, name) or _is_read(source.dialect, name, items_with)


def key(source, name):
    def items_with(name, value):
        return [{"role": "assistant", name: value}]

    return _is_declared(source.dialect, name) or _is_read(source.dialect, name, items_with)


def call(source, name):
    def items_with(name, value):
        return [{"role": "assistant", "tool_calls": [{"id": "x", "type": name, name: value}]}]

    return _is_read(source.dialect, name, items_with)


def reasoning(source, name):
    def items_with(name, value):
        return _turn(source.dialect, {"reasoningContent": {name: value}})

    return _is_read(source.dialect, name, items_with)


def _is_known(dialect, response):
    return not read_reply(Exchange("", "", 200, response), DIALECTS[dialect]).unknown


def event(source, name):
    forms = {"converse": {name: {}}, "interactions": {"event_type": name}, "chat": {"object": name}}
    sent = forms.get(source.dialect, {"type": name})
    return _is_known(source.dialect, f"event: {name}\ndata: {json.dumps(sent)}\n\n")


def delta(source, name):
    sent = {
        "messages": {"type": "content_block_delta", "delta": {"type": name}},
        "interactions": {"event_type": "step.delta", "delta": {"type": name}},
        "converse": {"contentBlockDelta": {"delta": {name: {}}}},
    }[source.dialect]
    return _is_known(source.dialect, f"data: {json.dumps(sent)}\n\n")


def finish(source, name):
    items = _turn(source.dialect, {"type": "text", "text": "Six."})
    return _is_known(source.dialect, json.dumps(_reply(source.dialect, items, name)))


def variable(source, name):
    return name in provider_urls("http://127.0.0.1:1")


def host(source, name):
    request = Request(source.dialect, source.model, False, ())
    return (
        choose(shipped(), (), Exchange(f"https://{name}", ""), request, Reply()).name != "unknown"
    )


def model(source, name):
    """A contract must be about it. One that demands state only of some models must name it."""
    return any(
        contract.dialect == source.dialect
        and contract.models
        and fits(contract.models, name)
        and all(fits(e.models, name) for e in contract.rules if e.check == "call_without_state")
        for contract in shipped()
    )


HANDLES = {
    each.__name__: each
    for each in (block, key, call, reasoning, event, delta, finish, variable, host, model)
}
