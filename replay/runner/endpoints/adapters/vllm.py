"""vLLM. Its routes tell little, so most of its provenance comes from the launch arguments."""

from replay.model import JSON
from replay.model.servers import UNKNOWN
from replay.runner.endpoints.adapters import adapter
from replay.runner.endpoints.adapters.adapter import Routes
from replay.runner.endpoints.launch import Launch
from replay.runner.endpoints.provenance import text_hash

CONTRACTS: tuple[str, ...] = ("vllm",)
METHOD = adapter.METHOD
EXTENSION: str | None = adapter.PARAMETER
FLAGS = {
    "reasoning_parser": "reasoning-parser",
    "tool_parser": "tool-call-parser",
    "chat_template": "chat-template",
}
prompt, sent = adapter.prompt, adapter.sent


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
