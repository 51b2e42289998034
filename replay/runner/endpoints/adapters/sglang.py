"""SGLang. This adapter was written from the source of 1.0.1, and has not run against it."""

from collections.abc import Mapping

from replay.model import JSON
from replay.model.servers import UNKNOWN
from replay.runner.endpoints.adapters import adapter
from replay.runner.endpoints.adapters.adapter import Routes
from replay.runner.endpoints.launch import Launch
from replay.runner.endpoints.provenance import text_hash

CONTRACTS: tuple[str, ...] = ("sglang",)
METHOD = adapter.METHOD
SHOWS: Mapping[str, str | None] = {"chat": adapter.PARAMETER}
FLAGS = {
    "reasoning_parser": "reasoning-parser",
    "tool_parser": "tool-call-parser",
    "chat_template": "chat-template",
}
prompt, sent = adapter.prompt, adapter.sent


def recognises(routes: Routes) -> bool:
    if not routes.text("/server_info", "version"):
        return False
    return bool(routes.text("/model_info", "model_path"))


def provenance(routes: Routes, model: str, launch: Launch) -> dict[str, JSON]:
    """Return the server's facts. Only some of /server_info is read: it also holds keys."""

    def parser(key: str) -> str:
        for told in (routes.value("/model_info"), routes.value("/server_info")):
            if isinstance(told, dict) and key in told:
                return str(told[key] or "none")
        return launch.setting(key.replace("_", "-"))

    facts = {
        "sglang_version": routes.text("/server_info", "version") or UNKNOWN,
        "launch_arguments": launch.shown,
        "reasoning_parser": parser("reasoning_parser"),
        "tool_parser": parser("tool_call_parser"),
        "chat_template_hash": text_hash(launch.template(FLAGS["chat_template"])),
    }
    if template := routes.text("/server_info", "chat_template"):
        facts["chat_template"] = template.rpartition("/")[2]
    if revision := routes.text("/server_info", "revision"):
        facts["model_revision"] = revision
    return facts
