"""Stand-ins for the routes of llama.cpp, Ollama and SGLang, around a template of a few lines."""

import json
import uuid
from dataclasses import dataclass, replace

from tests.support.live import model

THOUGHT = "Only the tool can tell, so I will ask it."
FIELDS = {
    "llama.cpp": "reasoning_content",
    "ollama": "reasoning",
    "ollama-native": "thinking",
    "sglang": "reasoning_content",
}


@dataclass
class SelfHosted:
    """An answer for `serve`. A test may change its fields between runs."""

    kind: str
    think: str = "<think>{}</think>"
    """How the template writes a turn's reasoning."""
    opening: str = ""
    """What the template puts after the header of the turn that is to be generated."""
    shows_prompt: bool = True
    version: str = "1.0"
    thought: str = THOUGHT
    router: bool = False
    """Whether it is llama.cpp in front of several models."""

    def render(self, messages):
        lines = []
        for each in messages:
            thought = each.get(FIELDS[self.kind])
            calls = [json.dumps(call) for call in each.get("tool_calls", ())]
            lines += [f"<{each['role']}>", thought and self.think.format(thought)]
            lines += [each["content"], *calls]
        return "\n".join([*filter(None, lines), "<assistant>", self.opening])

    def __call__(self, received):
        if described := self._described().get(received.path):
            return 200, described
        if received.method == "GET":
            return 404, {}
        body = received.body
        if received.path == "/detokenize":
            return 200, {"text": "".join(map(chr, body["tokens"]))}
        prompt = self.render(body["messages"])
        if received.path == "/apply-template":
            return (200, {"prompt": prompt}) if self.shows_prompt else (404, {})
        if body.get("_debug_render_only") and self.shows_prompt:
            return 200, {"_debug_info": {"rendered_template": prompt}}
        plain = replace(received, content=json.dumps(body | {"stream": False}).encode())
        _, answer = model(self.thought, FIELDS[self.kind])(plain)
        choice, count = answer["choices"][0], len(prompt) // 4
        if self.kind == "ollama-native":
            for call in choice["message"].get("tool_calls", ()):
                call["function"]["arguments"] = json.loads(call["function"]["arguments"])
            return 200, {"message": choice["message"], "done": True, "prompt_eval_count": count}
        if body.get("return_token_ids") and self.shows_prompt:
            choice["prompt_token_ids"] = [*map(ord, prompt)]
        return 200, answer | {"usage": {"prompt_tokens": count}}

    def _described(self):
        path, template = f"/home/{uuid.uuid4().hex}/tiny.gguf", self.think + self.opening
        if self.kind == "llama.cpp":
            props = {"build_info": self.version, "chat_template": template, "model_path": path}
            if self.router:
                own = {"role": "router", "build_info": self.version, "model_path": "none"}
                return {"/props": own, "/props?model=m": props}
            return {"/props": props}
        if self.kind == "sglang":
            parsers = {"reasoning_parser": "qwen3", "tool_call_parser": None}
            return {
                "/server_info": {"version": self.version, "random_seed": path, "api_key": path},
                "/model_info": {"model_path": path} | parsers,
            }
        return {
            "/api/version": {"version": self.version},
            "/api/tags": {"models": [{"name": "m:latest", "digest": "ab" * 32}]},
            "/api/show": {
                "template": template,
                "capabilities": ["tools", "thinking"],
                "modelfile": f"FROM {path}\nPARSER qwen3\n",
            },
        }
