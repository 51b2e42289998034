"""Base URLs, as people type them."""

import re
from urllib.parse import urlsplit, urlunsplit


def join(base: str, route: str, version: str = "v1") -> str:
    """`route` under `base`, which may come with or without its version, a slash or the route."""
    parts = urlsplit(base)
    path = parts.path.rstrip("/").removesuffix(route)
    if not re.search(r"/v\d", path):
        path += f"/{version}"
    return urlunsplit(parts._replace(path=path + route))
