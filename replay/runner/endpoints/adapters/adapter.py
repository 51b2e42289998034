"""What a server's adapter provides, and how it reads a prompt back from token ids."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import getitem
from typing import Protocol

from replay.dialects import IN_FIRST_ANSWER, MALFORMED
from replay.errors import InfrastructureError
from replay.model import JSON, Exchange
from replay.runner.conversation import JSON_HEADERS, Send
from replay.runner.endpoints.launch import Launch
from replay.wire import urls


class Routes:
    """A server's routes that describe it. Each is asked once."""

    def __init__(self, send: Send, base: str) -> None:
        self._send, self._base = send, base
        self._answers: dict[tuple[str, str], Exchange | None] = {}

    def value(self, route: str, *path: str | int, body: JSON = None) -> JSON:
        """Return what is at `path` in the route's answer, or None. A `body` makes it a POST.

        An unreachable endpoint is left for the first real request to report.
        """
        url = self._url(route)
        request = "" if body is None else json.dumps(body)
        if (url, request) not in self._answers:
            asking = Exchange(url, request, request_headers=JSON_HEADERS)
            try:
                answer = self._send(asking if request else Exchange(url, "", method="GET"))
            except InfrastructureError:
                answer = None
            self._answers[url, request] = answer
        answer = self._answers[url, request]
        return value_in(answer, *path) if answer else None

    def text(self, route: str, *path: str | int, body: JSON = None) -> str | None:
        value = self.value(route, *path, body=body)
        return value if isinstance(value, str) else None

    def _url(self, route: str) -> str:
        if route.startswith("/v1/"):
            return urls.join(self._base, route.removeprefix("/v1"))
        if route.startswith("/api/"):
            return urls.unversioned(urls.beside(self._base, "").removesuffix("/api/chat"), route)
        return urls.beside(self._base, route)


@dataclass(frozen=True)
class PromptRequests:
    """The requests that an adapter may make for a prompt. Both are kept as evidence."""

    dialect: str
    generate: Callable[[JSON], Exchange]
    """Sends a body to the route of the conversation."""
    post: Callable[[str, JSON], Exchange]
    """Sends a body to another route of the server."""


class Adapter(Protocol):
    """A module of this package."""

    CONTRACTS: tuple[str, ...]
    METHOD: str
    """What a report calls its proof."""
    SHOWS: Mapping[str, str | None]
    """The dialects in which it shows a prompt, each with any parameter to set to true for that."""
    FLAGS: dict[str, str]
    """The launch flag for each setting that `--set` knows by name."""

    def recognises(self, routes: Routes) -> bool: ...

    def provenance(self, routes: Routes, model: str, launch: Launch) -> dict[str, JSON]: ...

    def prompt(self, requests: PromptRequests, body: JSON) -> str | None:
        """Return the prompt that the server builds from `body`, or None if it does not tell."""

    def sent(self, exchange: Exchange) -> bool:
        """Whether `prompt` made this request."""


def value_in(answer: Exchange, *path: str | int) -> JSON:
    """Return what is at `path` in a successful answer, or None."""
    try:
        return reduce(getitem, path, json.loads(answer.response)) if answer.ok else None
    except MALFORMED:
        return None


def text_in(answer: Exchange, *path: str | int) -> str | None:
    value = value_in(answer, *path)
    return value if isinstance(value, str) and value.strip() else None


METHOD = "token ids"
PARAMETER = "return_token_ids"


def prompt(requests: PromptRequests, body: JSON) -> str | None:
    """Return the detokenized prompt. /tokenize is no use: it parses messages in its own way."""
    answer, model = requests.generate(body), body.get("model")
    if ids := value_in(answer, "prompt_token_ids"):  # vLLM
        return text_in(requests.post("/detokenize", {"model": model, "tokens": ids}), "prompt")
    if ids := value_in(answer, *IN_FIRST_ANSWER, "prompt_token_ids"):  # SGLang
        asked = {"model": model, "tokens": ids, "skip_special_tokens": False}
        return text_in(requests.post("/detokenize", asked), "text")
    return None


def sent(exchange: Exchange) -> bool:
    return f'"{PARAMETER}"' in exchange.request
