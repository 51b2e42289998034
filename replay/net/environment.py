"""The free ports and the variables that lead requests to a tap, to a proxy or past one."""

import os
import random
import re
import socket
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address, ip_network
from urllib.parse import SplitResult, urlsplit

from replay.dialects import DIALECTS
from replay.errors import InfrastructureError
from replay.wire.urls import is_local

PROXY_VARIABLE = re.compile(r"(https?|all|no)_proxy", re.IGNORECASE)
_PORTS = range(15000, 32000)
"""These are below the ephemeral ports, which an outgoing connection could take at any time."""


def free_port() -> int:
    for port in random.SystemRandom().sample(_PORTS, 50):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise InfrastructureError("found no free port on 127.0.0.1")


def base_urls(origin: str) -> dict[str, str]:
    """Return the variables that point the SDKs of every dialect at `origin`."""
    return {
        name: origin + path
        for dialect in DIALECTS.values()
        for name, path in dialect.url_variables.items()
    }


def proxy_for(url: str, env: Mapping[str, str] = os.environ, *, or_all: bool = False) -> str | None:
    """Return the proxy for `url`, by `env` or else by the system's settings, which macOS has.

    With `or_all`, ALL_PROXY counts too.
    """
    if is_local(url):
        return None
    from urllib.request import getproxies, proxy_bypass  # slow to import

    parts = urlsplit(url)
    named = {  # lower case comes last, and wins
        match[1].lower(): env[name]
        for name in sorted(env)
        if (match := PROXY_VARIABLE.fullmatch(name))
    }
    proxies = named or getproxies()
    proxy = proxies.get(parts.scheme) or (or_all and proxies.get("all"))
    direct = proxies.get("no", "").lower().replace(",", " ").split()
    if not proxy or any(_covers(entry, parts) for entry in direct):
        return None
    if not named and proxy_bypass(parts.hostname or ""):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def _covers(entry: str, url: SplitResult) -> bool:
    """Return whether an entry of NO_PROXY, which is a domain, a network or `*`, covers the URL."""
    host, authority = url.hostname or "", url.netloc.rpartition("@")[2].lower()
    with suppress(ValueError):
        return ip_address(host) in ip_network(entry.strip("[]"), strict=False)
    if not re.search(r":\d+$", authority):
        authority += ":443" if url.scheme == "https" else ":80"
    domain = "." + entry.lstrip("*.")
    return entry == "*" or f".{host}".endswith(domain) or f".{authority}".endswith(domain)


def unproxied(*hosts: str) -> dict[str, str]:
    """Return the variables that keep calls to `hosts` and 127.0.0.1 away from a proxy."""
    known = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    if known == "*":  # a wildcard only while it stands alone
        return {}
    direct = ",".join(filter(None, dict.fromkeys((known, "127.0.0.1", *hosts))))
    return {"no_proxy": direct, "NO_PROXY": direct}
