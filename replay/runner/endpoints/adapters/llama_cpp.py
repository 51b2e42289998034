"""llama.cpp's `llama-server`."""

from collections.abc import Mapping
from pathlib import PureWindowsPath
from urllib.parse import urlencode, urlsplit

from replay.model import JSON, Exchange
from replay.model.servers import UNKNOWN
from replay.runner.endpoints.adapters.adapter import PromptRequests, Routes, text_in
from replay.runner.endpoints.launch import Launch
from replay.runner.endpoints.provenance import file_hash, text_hash

CONTRACTS: tuple[str, ...] = ("llama.cpp",)
METHOD = "rendered prompt"
SHOWS: Mapping[str, str | None] = {"chat": None}
FLAGS = {"reasoning_parser": "reasoning-format", "chat_template": "chat-template-file"}
_RENDER = "/apply-template"


def recognises(routes: Routes) -> bool:
    return bool(routes.text("/props", "build_info"))


def provenance(routes: Routes, model: str, launch: Launch) -> dict[str, JSON]:
    """Return the server's facts. The parser is the launch's, since /props shows a default."""
    is_router = routes.text("/props", "role") == "router"  # its own /props is of no model
    props = f"/props?{urlencode({'model': model})}" if is_router else "/props"
    path = routes.text(props, "model_path")
    facts = {
        "llama_cpp_version": routes.text("/props", "build_info") or UNKNOWN,
        "launch_arguments": launch.shown,
        "reasoning_parser": launch.setting(FLAGS["reasoning_parser"]),
        "chat_template_hash": text_hash(routes.text(props, "chat_template")),
        "model_file": PureWindowsPath(path).name if path else UNKNOWN,  # it takes either slash
        "model_digest": file_hash(launch.folder / path) if launch.folder and path else UNKNOWN,
    }
    if for_tools := routes.text(props, "chat_template_tool_use"):
        facts["tool_template_hash"] = text_hash(for_tools)
    if defaults := launch.flags.get("chat-template-kwargs"):
        facts["template_defaults"] = defaults
    return facts


def prompt(requests: PromptRequests, body: JSON) -> str | None:
    return text_in(requests.post(_RENDER, body), "prompt")


def sent(exchange: Exchange) -> bool:
    return urlsplit(exchange.url).path.endswith(_RENDER)
