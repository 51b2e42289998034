"""A live endpoint: started if need be, asked what it is, and ready to be called."""

from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from replay.analysis import Session
from replay.config.project import Target
from replay.contracts import Contract
from replay.dialects import DIALECTS, Dialect
from replay.model import JSON, Exchange, Recording
from replay.model.servers import UNKNOWN
from replay.net.client import Client
from replay.runner.conversation import Send
from replay.runner.endpoints import adapters, provenance
from replay.runner.endpoints.adapters.adapter import Adapter, Routes
from replay.runner.endpoints.launch import Launch
from replay.runner.endpoints.proof import proved, wanted
from replay.runner.endpoints.prover import Prover
from replay.runner.endpoints.servers import start_server
from replay.runner.keys import key_of
from replay.runner.options import Options

_TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Endpoint:
    url: str
    headers: dict[str, str]
    """The headers that hold its credentials."""
    send: Send
    provenance: dict[str, JSON]
    adapter: Adapter | None
    """That of a self-hosted server, on which extra requests are free."""

    def prover(self, dialect: Dialect) -> Prover:
        return Prover(self.send, self.url, self.adapter, dialect)

    def prove(self, recording: Recording, target: Target, options: Options) -> Recording:
        """Add prompt proofs, if they are asked for or free."""
        asked = wanted(target, options)
        if not (self.adapter if asked is None else asked):
            return recording
        return proved(Session(recording, target.contract), self.prover, required=bool(asked))


def open_endpoint(stack: ExitStack, target: Target, root: Path, options: Options) -> Endpoint:
    entry, contract = target.entry, target.contract
    headers = DIALECTS[contract.dialect].headers(key_of(target))
    server = start_server(stack, entry, root, options)
    url = server.url if server else entry.url
    assert url
    client = Client(url, entry.timeout or _TIMEOUT_SECONDS, entry.retries)
    stack.enter_context(closing(client))

    def signed(outgoing: Exchange) -> Exchange:
        return replace(outgoing, request_headers=outgoing.request_headers | headers)

    def ask(outgoing: Exchange) -> Exchange:
        return client.once(signed(outgoing))

    facts = provenance.declared(target) | {"endpoint": provenance.endpoint_name(url)}
    routes = Routes(ask, url)
    if adapter := _adapter(routes, contract, url, started=bool(server)):
        launch = Launch(server.arguments if server else None, root if entry.process else None)
        facts |= adapter.provenance(routes, target.model, launch)
        facts |= server.facts if server else {"image_digest": UNKNOWN}
    facts |= entry.provenance | ({"candidate": options.version} if options.version else {})
    return Endpoint(url, headers, lambda each: client(signed(each)), facts, adapter)


def _adapter(routes: Routes, contract: Contract, url: str, *, started: bool) -> Adapter | None:
    """Return the server's adapter, or None if it may be a hosted API."""
    vendors = tuple(host for host in contract.hosts if not host.startswith("*:"))
    if not started and contract.model_copy(update={"hosts": vendors}).reach(url):
        return None
    found = adapters.recognised(routes, contract.name)
    if found is None and (started or contract.self_hosted):
        return adapters.assumed(routes, contract.name)
    return found
