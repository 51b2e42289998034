"""vLLM. Its routes tell little, so most of its provenance comes from the launch arguments."""

from collections.abc import Mapping

from replay.model import JSON, Exchange
from replay.model.servers import UNKNOWN
from replay.runner.endpoints.adapters import adapter
from replay.runner.endpoints.adapters.adapter import PromptRequests, Routes, text_in, value_in
from replay.runner.endpoints.launch import Launch
from replay.runner.endpoints.provenance import text_hash

CONTRACTS: tuple[str, ...] = ("vllm",)
METHOD = adapter.METHOD
_RAW_MESSAGES = "enable_response_messages"
SHOWS: Mapping[str, str | None] = {"chat": adapter.PARAMETER, "responses": _RAW_MESSAGES}
FLAGS = {
    "reasoning_parser": "reasoning-parser",
    "tool_parser": "tool-call-parser",
    "chat_template": "chat-template",
}


def version(routes: Routes) -> str | None:
    return routes.text("/version", "version")


def recognises(routes: Routes) -> bool:
    """Return whether it is vLLM. /version is not enough, since a gateway may have it too."""
    return bool(version(routes)) and routes.text("/v1/models", "data", 0, "owned_by") == "vllm"


def provenance(routes: Routes, model: str, launch: Launch) -> dict[str, JSON]:
    template = version(routes) and routes.text("/tokenizer_info", "chat_template")
    facts = {
        "vllm_version": version(routes) or UNKNOWN,
        "launch_arguments": launch.shown,
        "reasoning_parser": launch.setting(FLAGS["reasoning_parser"]),
        "tool_parser": launch.setting(FLAGS["tool_parser"]),
        "chat_template_hash": text_hash(template or launch.template(FLAGS["chat_template"])),
    }
    if defaults := launch.flags.get("default-chat-template-kwargs"):
        facts["template_defaults"] = defaults
    return facts


def prompt(requests: PromptRequests, body: JSON) -> str | None:
    if SHOWS[requests.dialect] != _RAW_MESSAGES:
        return adapter.prompt(requests, body)
    if not (ids := value_in(requests.generate(body), "input_messages", 0, "tokens")):
        return None  # for gpt-oss it lists messages instead
    asked = {"model": body.get("model"), "tokens": ids}
    return text_in(requests.post("/detokenize", asked), "prompt")


def sent(exchange: Exchange) -> bool:
    return adapter.sent(exchange) or f'"{_RAW_MESSAGES}"' in exchange.request
