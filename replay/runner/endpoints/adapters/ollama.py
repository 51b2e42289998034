"""Ollama, on `/v1` or on its own `/api/chat`."""

import re
from collections.abc import Mapping

from replay.dialects import OLLAMA_CONTRACTS
from replay.model import JSON, Exchange
from replay.model.servers import UNKNOWN
from replay.runner.endpoints.adapters.adapter import PromptRequests, Routes, text_in
from replay.runner.endpoints.launch import Launch
from replay.runner.endpoints.provenance import text_hash

CONTRACTS: tuple[str, ...] = OLLAMA_CONTRACTS
METHOD = "rendered prompt"
SHOWS: Mapping[str, str | None] = {"chat": None, "ollama": None}
FLAGS: dict[str, str] = {}
"""Its template and parser belong to the model."""
_RENDER = "_debug_render_only"


def recognises(routes: Routes) -> bool:
    """Return whether it is Ollama. A web interface to a hosted API may have /api/version too."""
    tags = routes.value("/api/tags") if routes.text("/api/version", "version") else None
    return isinstance(tags, dict) and "models" in tags


def provenance(routes: Routes, model: str, launch: Launch) -> dict[str, JSON]:
    """Return the server's facts. Only some keys of /api/show are read: others hold paths."""
    version = routes.text("/api/version", "version")
    shown = routes.value("/api/show", body={"model": model}) if version else None
    shown = shown if isinstance(shown, dict) else {}
    template, able = shown.get("template"), shown.get("capabilities")
    facts = {
        "ollama_version": version or UNKNOWN,
        "launch_arguments": launch.shown,
        "chat_template_hash": text_hash(template if isinstance(template, str) else None),
        "capabilities": sorted(map(str, able)) if isinstance(able, list) else UNKNOWN,
        "model_digest": _digest(routes, model),
    }
    # A built-in renderer and parser take the template's place.
    built_in = re.findall(r"(?m)^(RENDERER|PARSER) (\S+)$", str(shown.get("modelfile")))
    return facts | {key.lower(): name for key, name in built_in}


def _digest(routes: Routes, model: str) -> str:
    listed = routes.value("/api/tags", "models")
    names = (model.lower(), f"{model.lower()}:latest")
    for each in listed if isinstance(listed, list) else ():
        if isinstance(each, dict) and str(each.get("name")).lower() in names and "digest" in each:
            return f"sha256:{str(each['digest']).removeprefix('sha256:')[:16]}"
    return UNKNOWN


def prompt(requests: PromptRequests, body: JSON) -> str | None:
    """Return the rendered prompt. Old releases, such as 0.11.4, just answer as usual."""
    return text_in(requests.generate(body | {_RENDER: True}), "_debug_info", "rendered_template")


def sent(exchange: Exchange) -> bool:
    return f'"{_RENDER}"' in exchange.request
