"""A model server whose releases differ in the names they read. `python releases.py VERSION PORT`"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

BOTH = ("reasoning", "reasoning_content")
READS = {"1": BOTH, "2": ("reasoning",), "3": BOTH}


def completion(body, reads):
    """Its template takes the first name that is not null, and drops earlier turns."""
    messages = body["messages"]
    asked = max(at for at, message in enumerate(messages) if message["role"] == "user")
    prompt = [message.get("content") or "" for message in messages]
    for message in messages[asked:]:
        prompt += [message[name] for name in reads if message.get(name) is not None][:1]
    answer = {"role": "assistant", "content": "It rains.", "reasoning": "Let me think."}
    finish = "stop"
    if messages[-1]["role"] == "user":
        function = {"name": "get_weather", "arguments": '{"city": "Taipei"}'}
        call = {"id": "call_1", "type": "function", "function": function}
        answer, finish = answer | {"content": "", "tool_calls": [call]}, "tool_calls"
    choice = {"delta" if body.get("stream") else "message": answer, "finish_reason": finish}
    text = json.dumps({"choices": [choice], "usage": {"prompt_tokens": len("".join(prompt))}})
    return f"data: {text}\n\ndata: [DONE]\n\n" if body.get("stream") else text


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.reply("{}")

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.reply(completion(body, READS[sys.argv[1]]))

    def reply(self, text):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(text.encode())


def entry(**more):
    process = {"command": ["{python}", "-S", __file__, "{version}", "{port}"], "version": "1"}
    return {"process": process, "model": "m", "contract": "vllm"} | more


if __name__ == "__main__":
    if sys.argv[1] not in READS:
        sys.exit("no such release")
    HTTPServer(("127.0.0.1", int(sys.argv[2])), Handler).serve_forever()
