"""Which requests a live chain's last tap sends on with the user's key.

Any program or web page on the machine can reach a tap, and a key can do more than call a model.
"""

import re
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import unquote, urlsplit

from replay.config.project import Target
from replay.dialects import bedrock_route, dialect_at
from replay.model import Exchange
from replay.net.upstreams import Response, Upstream, answering, refusal
from replay.redaction.credentials import url_secrets
from replay.runner.keys import key_of
from replay.wire import shapes

_BASE = r"(^|/(v\d\w*|api|beta|openai)|/(deployments|publishers)/[^/]+)"
_READS = (
    rf"{_BASE}(/(models(/.+)?|(responses|interactions)/[^/]+"
    r"|health|props|ps|tags|version|model/info))?"
)
_MODEL_CALLS = (
    rf"{_BASE}/(completions|embed|embeddings|moderations|rerank|conversations|show|(de)?tokenize"
    r"|messages/count_tokens|responses/(input_tokens|compact)"
    r"|models/[^/]+:(countTokens|embedContent|batchEmbedContents|rawPredict))"
)
_ROUTES = {"GET": _READS, "HEAD": _READS, "POST": _MODEL_CALLS}
"""What apps and gateways need beside their conversations, by method."""
_DISGUISED_PATH = re.compile(r"/\.\.|[;\\#?%]")
_DISGUISED_METHOD = re.compile(r"method-override|x-http-method|httpmethod|\b_method", re.IGNORECASE)
_FROM_A_BROWSER = ("origin", "sec-fetch-site")
_LOCAL_HOST = re.compile(r"localhost|[\d.]+|\[[\da-f:.]+\]")
"""Hosts that nobody else's DNS can point at this machine."""
_KEY_HEADERS = ("api-key", "x-api-key", "x-goog-api-key")


@dataclass
class Signing:
    key: str | None
    """None if the endpoint's URL holds its credentials."""
    names: tuple[str, ...]
    """The names that the entry gives this machine."""
    scenario_runs: bool = False

    @classmethod
    def of(cls, chain: Target) -> Self | None:
        """Return None if the chain's upstream has no credentials."""
        key, entry = key_of(chain.served_by), chain.entry
        if not (key or any(url_secrets(chain.served_by.entry.url or ""))):
            return None
        return cls(key, (entry.listen_on, entry.reach_at or entry.listen_on))

    def screened(self, upstream: Upstream, *, signs: bool) -> Upstream:
        """Return `upstream` for only the requests that may pass.

        A tap that does not sign is screened too, since it replaces the `Host` that it was given.
        """

        def route(incoming: Exchange, body: bytes) -> AbstractAsyncContextManager[Response]:
            why = self._foreign_host(incoming) or (signs and self._unneeded(incoming))
            if why and not self._has_key(incoming):
                words = f"hopreplay's tap does not add your key to {why}"
                return answering(lambda each: refusal(each.url, 403, words))(incoming, body)
            return upstream(self._without_other_keys(incoming) if signs else incoming, body)

        return route

    def _foreign_host(self, incoming: Exchange) -> str | None:
        host = re.sub(r":\d*$", "", incoming.request_headers.get("host", "localhost")).lower()
        if _LOCAL_HOST.fullmatch(host) or host in map(str.lower, self.names):
            return None
        return "a request for another host. If that name is this machine's, set `reach_at` to it"

    def _unneeded(self, incoming: Exchange) -> str | None:
        if any(name in incoming.request_headers for name in _FROM_A_BROWSER):
            return "a request from a web page"
        if not _is_for_a_model(incoming):
            return "a request that neither calls a model nor asks about one"
        reads = incoming.method != "POST" or urlsplit(incoming.url).path == "/api/show"
        if not (reads or self.scenario_runs):
            return "a model request while no scenario runs"
        return None

    def _has_key(self, incoming: Exchange) -> bool:
        sent = (incoming.request_headers.get(name, "") for name in ("authorization", *_KEY_HEADERS))
        return any(value.removeprefix("Bearer ") == self.key for value in sent)

    def _without_other_keys(self, incoming: Exchange) -> Exchange:
        """The app's own key may be another provider's, so the endpoint gets only the entry's."""
        if not self.key:
            return incoming
        headers = {
            name: self.key if name in _KEY_HEADERS else value
            for name, value in incoming.request_headers.items()
            if name not in ("authorization", "x-amz-security-token")
        }
        url = urlsplit(incoming.url)
        query = "&".join(pair for pair in url.query.split("&") if not pair.startswith("key="))
        return replace(incoming, url=url._replace(query=query).geturl(), request_headers=headers)


def _is_for_a_model(incoming: Exchange) -> bool:
    url = urlsplit(incoming.url)
    path = unquote(url.path).rstrip("/")
    hints = " ".join((unquote(url.query), *incoming.request_headers))
    if _DISGUISED_PATH.search(path) or _DISGUISED_METHOD.search(hints):
        return False
    if incoming.method in _ROUTES and re.search(f"{_ROUTES[incoming.method]}$", path):
        return True
    if incoming.method != "POST":
        return False
    # A route alone does not tell: /v1/threads/ID/messages ends as Anthropic's does, and writes.
    dialect, body = dialect_at(incoming.url), shapes.unpacked(incoming.request)
    if dialect and isinstance(body, dict) and (dialect.history in body or "model" in body):
        return True
    return bedrock_route(incoming.url) is not None
