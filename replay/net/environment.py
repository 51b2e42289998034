"""The variables that lead another program's requests to a tap."""

import os

from replay.dialects import DIALECTS


def base_urls(origin: str) -> dict[str, str]:
    """Return the variables that point the SDKs of every dialect at `origin`."""
    return {
        name: origin + path
        for dialect in DIALECTS.values()
        for name, path in dialect.URL_VARIABLES.items()
    }


def unproxied(*hosts: str) -> dict[str, str]:
    """Return the variables that keep calls to `hosts` and 127.0.0.1 away from a proxy."""
    known = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    if known == "*":  # a wildcard only while it stands alone
        return {}
    direct = ",".join(filter(None, dict.fromkeys((known, "127.0.0.1", *hosts))))
    return {"no_proxy": direct, "NO_PROXY": direct}
