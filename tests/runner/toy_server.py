"""A small chat server around the scripted engine's script. A token is one character.

Its template and parsers have the faults that its arguments name.
"""

import json
import re
import sys
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from sitecustomize import SCRIPT, generate

END = "§"
FAULTS = set(sys.argv)


def written(message):
    text = message.get("content") or ""
    if message["role"] == "assistant":
        thought = "" if "writes-no-reasoning" in FAULTS else message.get("reasoning")
        calls = () if "writes-no-call" in FAULTS else message.get("tool_calls") or ()
        text = f"«{thought or ''}»{text}" + "".join(f"⟦{json.dumps(e['function'])}⟧" for e in calls)
    return f"{message['role']}:{text}{END}"


def parsed(text):
    thought, _, rest = text.removeprefix("«").removesuffix(END).partition("»")
    calls = [json.loads(each) for each in re.findall("⟦(.*?)⟧", rest)]
    for call in calls if "shouts" in FAULTS else ():
        call["arguments"] = re.sub(r': "\w+', lambda found: found[0].upper(), call["arguments"])
    calls = [{"id": uuid.uuid4().hex, "type": "function", "function": each} for each in calls]
    message = {"role": "assistant", "reasoning": thought or None, "content": rest.split("⟦")[0]}
    return message | ({"tool_calls": calls} if calls else {})


def completion(request):
    prompt = "".join(map(written, request["messages"]))
    prompt += "assistant:" if request.get("add_generation_prompt", True) else ""
    limit = request.get("max_tokens") or 10_000
    deltas = generate([*map(ord, prompt)], ord(END), {ord(END)}, limit)
    message = parsed("".join(chr(token) for delta in deltas for token in delta))
    finish = "tool_calls" if "tool_calls" in message else "stop"
    choice = {"index": 0, "message": message, "finish_reason": finish}
    return {"object": "chat.completion", "model": "toy", "choices": [choice]}


def control(body):
    if body:
        vars(SCRIPT).update(body, last=None)
    return SCRIPT.last


ROUTES = {
    "/health": lambda _: {},
    "/v1/models": lambda _: {"data": [{"id": "toy"}]},
    "/tokenize": lambda body: {"tokens": [*map(ord, body["prompt"])]},
    "/detokenize": lambda body: {"prompt": "".join(map(chr, body["tokens"]))},
    "/v1/chat/completions": completion,
} | ({} if "keeps-its-engine" in FAULTS else {"/_hopreplay": control})


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("content-length", 0))) or "null")
        route = ROUTES.get(self.path)
        self.send_response(200 if route else 404)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(route(body) if route else {}).encode())

    do_GET = do_POST


ThreadingHTTPServer((sys.argv[-3], int(sys.argv[-1])), Handler).serve_forever()
