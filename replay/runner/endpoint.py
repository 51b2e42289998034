"""A live endpoint, ready to be called."""

from contextlib import ExitStack, closing
from dataclasses import dataclass, replace

from replay.config.project import Target
from replay.dialects import DIALECTS
from replay.model import JSON, Exchange
from replay.runner.conversation import Send
from replay.runner.entry import declared_provenance, endpoint_name, key_of
from replay.transport.client import Client

_TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Endpoint:
    url: str
    headers: dict[str, str]
    """Its credentials."""
    send: Send
    provenance: dict[str, JSON]


def open_endpoint(stack: ExitStack, target: Target) -> Endpoint:
    entry = target.entry
    assert entry.url
    headers = DIALECTS[target.contract.dialect].headers(key_of(target))
    client = Client(entry.url, entry.timeout or _TIMEOUT_SECONDS, entry.retries)
    stack.enter_context(closing(client))

    def send(outgoing: Exchange) -> Exchange:
        return client(replace(outgoing, request_headers=outgoing.request_headers | headers))

    provenance = declared_provenance(target) | {"endpoint": endpoint_name(entry.url)}
    return Endpoint(entry.url, headers, send, provenance | entry.provenance)
