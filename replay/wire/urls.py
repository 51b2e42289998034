"""Base URLs, as people type them."""

import re
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import parse_qs, urlsplit, urlunsplit


def is_http(url: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    return False


def is_local(url: str) -> bool:
    """Whether a connection to the URL stays on this machine."""
    with suppress(ValueError):
        return "://" in url and is_local_host(urlsplit(url).hostname or "")
    return False


def is_local_host(host: str) -> bool:
    """Whether it is loopback, `localhost` or a name under it, or unspecified, as 0.0.0.0 is."""
    with suppress(ValueError):
        address = ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host.rstrip(".").rpartition(".")[2] in ("localhost", "")


def origin(url: str) -> str:
    """Enough of a URL for a message, and none of its credentials."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}"


def join(base: str, route: str, version: str = "v1") -> str:
    """`route` under `base`, which may come with or without its version, a slash or the route."""
    parts = urlsplit(base)
    path = parts.path.rstrip("/").removesuffix(route)
    if not (re.search(r"/v\d", path) or route.startswith("/model/")):  # Bedrock has no version
        path += f"/{version}"
    return urlunsplit(parts._replace(path=path + route))


def unversioned(base: str, route: str) -> str:
    """`route`, which has no version, under a `base` that may end in `/v1`, `/api` or the route."""
    parts = urlsplit(base)
    path = re.sub(r"/(v1|api)$", "", parts.path.rstrip("/").removesuffix(route))
    return urlunsplit(parts._replace(path=path + route))


def is_health_check(url: str) -> bool:
    """Whether it asks a server's own health route, which is beside the API and has no version."""
    return re.fullmatch(r"/(health\w*|ping|readyz?)/?", urlsplit(url).path) is not None


def rebased(base: str, target: str) -> str:
    """A client's path and query, moved to an endpoint that may spell the version otherwise."""
    path, _, query = target.partition("?")
    if re.fullmatch(r"/api/(?!v\d)\w+", path) or is_health_check(path):
        return _with_query(unversioned(base, path), query)
    version = re.match(r"/(v\d\w*)(?=/)", path)
    url = join(base, path[version.end() :], version[1]) if version else join(base, path)
    return _with_query(url, query)


def under(base: str, target: str) -> str:
    """A client's path as it came, under `base`. A `/v1` that both of them have counts once."""
    prefix = urlsplit(base).path
    return base.removesuffix(prefix) + target if target.startswith(f"{prefix}/") else base + target


def forwarded(base: str, target: str) -> str:
    """A client's path under `base`. A prefix or a version that both have counts once."""
    parts = urlsplit(base)
    prefix = parts.path.rstrip("/")
    bare = parts._replace(path=prefix, query="", fragment="").geturl()
    versioned = re.search(r"/v\d", prefix) and not target.startswith(f"{prefix}/")
    url = rebased(bare, target) if versioned else under(bare, target)
    return _with_query(url, parts.query)


def beside(base: str, route: str) -> str:
    """`route` next to the versioned API, where vLLM keeps its own routes."""
    parts = urlsplit(base)
    return urlunsplit(parts._replace(path=re.sub(r"/v\d.*", "", parts.path.rstrip("/")) + route))


def events_query(url: str) -> str:
    """Return the query by which `url` asks for server-sent events, or "" if it has none."""
    return "?alt=sse" if parse_qs(urlsplit(url).query).get("alt") == ["sse"] else ""


def _with_query(url: str, query: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}{query}" if query else url
