"""Which hosts a tap answers for when it is an app's proxy, and the variables that lead there."""

from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from urllib.parse import urlsplit

from replay.config.contracts import shipped
from replay.contracts import Contract
from replay.dialects import dialect_at
from replay.model import Exchange
from replay.net.authority import Authority
from replay.net.environment import PROXY_VARIABLE
from replay.wire.urls import is_local_host, origin

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Interception:
    def __init__(self, folder: Path, given: Mapping[str, str]) -> None:
        """`folder` is a scratch folder."""
        self._hosts: frozenset[str] = frozenset()
        self.add(shipped())
        self.given = given
        """The environment that the app would have had."""
        self.authority = Authority(folder)
        self._origins: set[str] = set()
        self.distrusted: set[str] = set()
        """The hosts for which a client broke off the TLS handshake."""

    def add(self, contracts: Iterable[Contract]) -> None:
        listed = (host for each in contracts for host in (*each.hosts, *each.shared_hosts))
        self._hosts |= {host.lower().partition("/")[0] for host in listed}

    def answers_for(self, host: str, port: int) -> bool:
        """Return whether a contract lists the host, under any path. Loopback is the app's own."""
        name = host.lower().rstrip(".")
        names = () if is_local_host(name) else (name, f"{name}:{port}")
        return any(fnmatchcase(each, listed) for each in names for listed in self._hosts)

    def answering_as(self, scheme: str, host: str, port: int) -> str:
        """Return the origin that a client has asked for, and remember it."""
        name = f"[{host}]" if ":" in host else host.rstrip(".")
        usual = (scheme, port) in (("http", 80), ("https", 443))
        self._origins.add(asked := f"{scheme}://{name}" + ("" if usual else f":{port}"))
        return asked

    def asked(self, exchanges: Iterable[Exchange]) -> list[str]:
        """Return the models' hosts that these exchanges asked for an answer."""
        urls = (each.url for each in exchanges if dialect_at(each.url))
        return sorted({urlsplit(url).netloc for url in urls if origin(url) in self._origins})

    def variables(self, proxy: str, root: Path, *taps: str) -> dict[str, str]:
        """Return the variables that lead an app to `proxy` for all but loopback and `taps`' hosts.

        The user's NO_PROXY might cover a model's host, so the proxy applies it in the app's place.
        """
        direct = ",".join(dict.fromkeys((*_LOOPBACK, *taps)))
        usual = ("http_proxy", "https_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
        names = (*usual, *filter(PROXY_VARIABLE.fullmatch, self.given))
        return {
            **{name: direct if name.lower() == "no_proxy" else proxy for name in names},
            **self.authority.variables(self.given, root),
            "NODE_USE_ENV_PROXY": "1",
        }
