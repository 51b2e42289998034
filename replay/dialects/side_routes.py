"""What an endpoint serves beside its conversations: token counts, model lists and its root."""

import re
from urllib.parse import parse_qs, unquote, urlsplit

from replay import limits
from replay.dialects import MALFORMED, Dialect, error_body, gemini, messages, responses
from replay.dialects.estimated_usage import prompt_tokens
from replay.model import JSON, Exchange

_COUNTS: tuple[tuple[str, Dialect, str, JSON], ...] = (
    (r"/messages/count_tokens$|/count-tokens:rawPredict$", messages, "input_tokens", {}),
    (r"/responses/input_tokens$", responses, "input_tokens", {"object": "response.input_tokens"}),
    (r":countTokens$", gemini, "totalTokens", {}),
)
"""Each route, the dialect of its body, the key of the count, and the rest of the answer."""
_MODELS = re.compile(r"/models(?:/(.+))?$")
_ROOT = re.compile(r"(/v\d\w*)?")
_CONTEXT, _OUTPUT = 200_000, 64_000
_OLLAMA_VERSION = "0.13.0"
"""Clients compare it with the first release that had a feature. This one has ids on calls."""


def side_answer(incoming: Exchange, model: str) -> tuple[int, JSON] | None:
    """Return the status and body for a side route, or None if the request is to no such route."""
    path = unquote(urlsplit(incoming.url).path).rstrip("/")
    if route_of_ollama := re.search(r"/api/(tags|ps|show|version)$", path):
        return 200, _about_ollama(route_of_ollama[1], model)
    if incoming.method in ("GET", "HEAD"):
        if named := _MODELS.search(path):
            return 200, _models(incoming, named[1], model)
        return (200, {}) if _ROOT.fullmatch(path) else None
    for route, dialect, key, rest in _COUNTS:
        if re.search(route, path):
            try:
                body = limits.loads(incoming.request)
                inner = body.get("generateContentRequest") or body.get("generate_content_request")
                return 200, rest | {key: prompt_tokens(dialect.read_request("", inner or body))}
            except MALFORMED:
                return 400, error_body(400, "invalid request body")
    return None


def _about_ollama(route: str, model: str) -> JSON:
    """Any model that is asked about can think and call tools, which clients check first."""
    details = {"format": "gguf", "family": "script", "families": ["script"]}
    details |= {"parent_model": "", "parameter_size": "", "quantization_level": ""}
    facts = {"modified_at": "1970-01-01T00:00:00Z", "details": details}
    if route == "version":
        return {"version": _OLLAMA_VERSION}
    if route == "show":
        info = {"general.architecture": "script", "script.context_length": _CONTEXT}
        abilities = {
            "capabilities": ["completion", "tools", "thinking"],
            "template": "{{ .Tools }}",
        }
        return facts | abilities | {"model_info": info}
    return {"models": [facts | {"name": model, "model": model, "size": 0, "digest": "0" * 64}]}


def _models(incoming: Exchange, asked: str | None, model: str) -> JSON:
    """Return the model that is asked for, whatever its name, or else a list that holds `model`.

    Every vendor has this route, so the client's headers say whose form it expects.
    """
    url, headers, name = urlsplit(incoming.url), incoming.request_headers, asked or model
    query = parse_qs(url.query)
    one: JSON
    google = "x-goog-api-key" in headers or "key" in query or re.search(r"/v1(beta|alph)", url.path)
    if google and "/openai/" not in url.path:
        one = {
            "name": f"models/{name}",
            "displayName": name,
            "inputTokenLimit": _CONTEXT,
            "outputTokenLimit": _OUTPUT,
            "supportedGenerationMethods": ["generateContent", "countTokens"],
        }
        return one if asked else {"models": [one]}
    if "anthropic-version" in headers:
        one = {
            "id": name,
            "type": "model",
            "display_name": name,
            "created_at": "1970-01-01T00:00:00Z",
            "lifecycle": "active",
            "max_input_tokens": _CONTEXT,
            "max_tokens": _OUTPUT,
        }
        page = {"data": [one], "has_more": False, "first_id": name, "last_id": name}
        return one if asked else page
    one = {"id": name, "object": "model", "created": 0, "owned_by": "script"}
    # A client that gives its version asks for a catalogue of settings, and then uses its own.
    catalogue: JSON = {"models": []} if "client_version" in query else {}
    return one if asked else {"object": "list", "data": [one]} | catalogue
