"""The free ports and the variables that lead requests to a tap, to a proxy or past one."""

import os
import random
import socket
from contextlib import suppress
from urllib.parse import urlsplit

from replay.dialects import DIALECTS
from replay.errors import InfrastructureError
from replay.wire.urls import is_loopback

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


def proxy_for(url: str, *, or_all: bool = False) -> str | None:
    """Return the environment's proxy for `url`. With `or_all`, ALL_PROXY counts too."""
    if is_loopback(url):
        return None
    from urllib.request import getproxies, proxy_bypass  # slow to import

    parts, proxies = urlsplit(url), getproxies()
    proxy = proxies.get(parts.scheme) or (or_all and proxies.get("all"))
    if not proxy or proxy_bypass(parts.netloc.rpartition("@")[2]):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


def unproxied(*hosts: str) -> dict[str, str]:
    """Return the variables that keep calls to `hosts` and 127.0.0.1 away from a proxy."""
    known = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    if known == "*":  # a wildcard only while it stands alone
        return {}
    direct = ",".join(filter(None, dict.fromkeys((known, "127.0.0.1", *hosts))))
    return {"no_proxy": direct, "NO_PROXY": direct}
