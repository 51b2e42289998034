"""One small tool loop, and the layouts that recorders and logs give it."""

import json

URL = "https://models.example/v1/chat/completions"
REASONING = "I need the weather in 台北."


def bodies(returned="I need the weather", call="call_00_Xk3vT9qLm2Zr8Wd5Hn7B"):
    """Two requests and their responses. By default the reasoning comes back cut short."""
    calls = [{"id": call, "type": "function", "function": {"name": "weather", "arguments": "{}"}}]
    user = {"role": "user", "content": f"Weather? ({call})"}
    turn = {"role": "assistant", "content": "", "reasoning_content": REASONING, "tool_calls": calls}
    result = {"role": "tool", "tool_call_id": call, "content": "rain"}
    history = [user, turn | {"reasoning_content": returned}, result]
    return [
        ({"model": "m", "messages": [user]}, _reply(turn, "tool_calls")),
        ({"model": "m", "messages": history}, _reply({"role": "assistant", "content": "Rain."})),
    ]


def _reply(message, finish="stop"):
    return {"id": "chatcmpl-1", "choices": [{"message": message, "finish_reason": finish}]}


def dumps(value):
    return json.dumps(value, ensure_ascii=False)


def stream(reply):
    (choice,) = reply["choices"]
    events = [{"delta": choice["message"]}, {"delta": {}, "finish_reason": choice["finish_reason"]}]
    return [*(f"data: {dumps({'choices': [each]})}\n\n" for each in events), "data: [DONE]\n\n"]


def interaction(sent, answer, url=URL, status=200, headers=None):
    """As vcrpy has it. A body that is a mapping is written as JSON."""
    sent, answer = (dumps(each) if isinstance(each, dict) else each for each in (sent, answer))
    return {
        "request": {"method": "POST", "uri": url, "headers": headers or {}, "body": sent},
        "response": {"status": {"code": status}, "headers": {}, "body": {"string": answer}},
    }


def cassette(pairs=None, **options):
    return {"interactions": [interaction(*pair, **options) for pair in pairs or bodies()]}


def lines(records):
    return "".join(f"{dumps(each)}\n" for each in records)
