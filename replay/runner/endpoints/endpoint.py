"""A live endpoint: started if need be, asked what it is, and ready to be called."""

from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from pathlib import Path

from replay.analysis import Session
from replay.config.project import Target
from replay.dialects import DIALECTS
from replay.model import JSON, Exchange, Recording
from replay.net.client import Client
from replay.runner.conversation import Send
from replay.runner.endpoints import provenance
from replay.runner.endpoints.proof import proved, wanted
from replay.runner.endpoints.prover import Prover
from replay.runner.endpoints.servers import start_server
from replay.runner.entry import Options, key_of

_TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Endpoint:
    url: str
    headers: dict[str, str]
    """The headers that hold its credentials."""
    send: Send
    provenance: dict[str, JSON]
    self_hosted: bool
    """Whether extra requests are free."""

    def prover(self) -> Prover:
        return Prover(self.send, self.url, token_ids=self.self_hosted)

    def prove(self, recording: Recording, target: Target, options: Options) -> Recording:
        """Add prompt proofs, if they are asked for or free."""
        asked = wanted(target, options)
        if not (self.self_hosted if asked is None else asked):
            return recording
        return proved(Session(recording, target.contract), self.prover(), required=bool(asked))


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
    self_hosted = bool(server) or (
        not contract.reach(url) and (contract.self_hosted or provenance.is_vllm(ask, url))
    )
    if self_hosted:
        arguments = server.arguments if server else None
        facts |= provenance.vllm_facts(ask, url, arguments, root if entry.process else None)
        facts |= server.facts if server else {"image_digest": provenance.UNKNOWN}
    facts |= entry.provenance | ({"candidate": options.version} if options.version else {})
    return Endpoint(url, headers, lambda each: client(signed(each)), facts, self_hosted)
