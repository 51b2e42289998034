"""Which hosts a tap answers for when it is an app's proxy, and how it reaches all the others."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fnmatch import fnmatchcase
from ipaddress import ip_address, ip_network
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import getproxies

from replay.config.contracts import shipped
from replay.contracts import Contract
from replay.dialects import dialect_at
from replay.model import Exchange
from replay.net.authority import Authority
from replay.wire.urls import origin

_PROXY_VARIABLE = re.compile(r"(https?|all|no)_proxy", re.IGNORECASE)
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Interception:
    def __init__(self, folder: Path, given: Mapping[str, str]) -> None:
        """`given` is the environment that the app would have had. `folder` is a scratch folder."""
        self._hosts: frozenset[str] = frozenset()
        self.add(shipped())
        self._given = given
        self._proxies = getproxies() | {  # which on macOS has the system's settings too
            match[1].lower(): given[name]
            for name in sorted(given)  # lower case comes last, and wins
            if (match := _PROXY_VARIABLE.fullmatch(name))
        }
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
        names = () if _is_loopback(name) else (name, f"{name}:{port}")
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

    def users_proxy(self, scheme: str, host: str, port: int) -> str | None:
        """Return the proxy by which the app would have reached this host, or None."""
        proxy = self._proxies.get(scheme) or self._proxies.get("all")
        direct = self._proxies.get("no", "").lower().replace(",", " ").split()
        if not proxy or _is_loopback(host) or any(_covers(each, host, port) for each in direct):
            return None
        return proxy if "://" in proxy else f"http://{proxy}"

    def variables(self, proxy: str, root: Path, *taps: str) -> dict[str, str]:
        """Return the variables that lead an app to `proxy` for all but loopback and `taps`' hosts.

        The user's NO_PROXY might cover a model's host, so the proxy applies it in the app's place.
        """
        direct = ",".join(dict.fromkeys((*_LOOPBACK, *taps)))
        usual = ("http_proxy", "https_proxy", "no_proxy", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY")
        names = (*usual, *filter(_PROXY_VARIABLE.fullmatch, self._given))
        return {
            **{name: direct if name.lower() == "no_proxy" else proxy for name in names},
            **self.authority.variables(self._given, root),
            "NODE_USE_ENV_PROXY": "1",
        }


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return (address := ip_address(host)).is_loopback or address.is_unspecified
    return f".{host}".endswith(".localhost")


def _covers(entry: str, host: str, port: int) -> bool:
    """Return whether an entry of NO_PROXY, which is a domain, a network or `*`, covers the host."""
    with suppress(ValueError):
        return ip_address(host) in ip_network(entry.strip("[]"), strict=False)
    domain = "." + entry.lstrip("*.")
    return entry == "*" or f".{host}".endswith(domain) or f".{host}:{port}".endswith(domain)
