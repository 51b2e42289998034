"""A model for `serve` whose habits a test chooses, on Chat Completions, Messages or Responses."""

import json
import uuid

from tests.support.live import posts_only

CONTRACTS = {"chat": "deepseek", "messages": "anthropic", "responses": "openai-responses"}


def habits(
    words="", calls=1, rounds=1, field="reasoning_content", thought="Hm.", last=None, sealed="c2ln"
):
    """`words` stand beside each round's `calls`. `last` is the closing answer's reasoning."""

    def answer(received):
        body = received.body
        history = body.get("messages") or body["input"]
        asked = [at for at, each in enumerate(history) if _is_question(each)][-1]
        made = {each for each in range(rounds) if f"call_{each}x" in json.dumps(history[asked:])}
        ids = [f"call_{len(made)}x{uuid.uuid4().hex}" for _ in range(calls * (len(made) < rounds))]
        text = words if ids else "It rains."
        reasoning = thought if ids or last is None else last
        if received.path.endswith("/messages"):
            return 200, _message(text, reasoning, ids, sealed)
        if received.path.endswith("/responses"):
            return 200, _response(text, reasoning, ids, sealed)
        return 200, _completion(text, {field: reasoning} if reasoning else {}, ids)

    return posts_only(answer)


def _is_question(item):
    return item.get("role") == "user" and "tool_result" not in json.dumps(item)


def _arguments():
    return {"city": uuid.uuid4().hex[:6]}


def _completion(text, reasoning, ids):
    function = {"name": "get_weather", "arguments": json.dumps(_arguments())}
    calls = [{"id": each, "type": "function", "function": function} for each in ids]
    message = {"role": "assistant"} | reasoning | ({"content": text} if text else {})
    message |= {"tool_calls": calls} if calls else {}
    return {"choices": [{"message": message, "finish_reason": "tool_calls" if ids else "stop"}]}


def _message(text, reasoning, ids, sealed):
    sealed = sealed and sealed + uuid.uuid4().hex
    blocks = [{"type": "thinking", "thinking": reasoning, "signature": sealed}] * bool(reasoning)
    blocks += [{"type": "text", "text": text}] * bool(text)
    blocks += [
        {"type": "tool_use", "id": each, "name": "get_weather", "input": _arguments()}
        for each in ids
    ]
    finish = "tool_use" if ids else "end_turn"
    return {"type": "message", "role": "assistant", "content": blocks, "stop_reason": finish}


def _response(text, reasoning, ids, sealed):
    item = {
        "type": "reasoning",
        "id": f"rs_{uuid.uuid4().hex}",
        "summary": [],
        "content": [{"type": "reasoning_text", "text": reasoning}],
        "encrypted_content": sealed and sealed + uuid.uuid4().hex,
    }
    said = {
        "type": "message",
        "role": "assistant",
        "content": [{"type": "output_text", "text": text}],
    }
    call = {"type": "function_call", "name": "get_weather", "arguments": json.dumps(_arguments())}
    items = [item] * bool(reasoning) + [said] * bool(text) + [call | {"call_id": i} for i in ids]
    return {"object": "response", "status": "completed", "output": items}
