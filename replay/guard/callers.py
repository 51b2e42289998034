"""Who sent a request, as far as its credentials tell, and whether they cover its body."""

import base64
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

from replay.redaction.credentials import is_secret_name

_AWS_KEY = re.compile(r"AWS4-\S+ Credential=([^/]+)/")
_JWT = re.compile(r"(?i:bearer) +eyJ[\w-]+\.([\w-]+)\.[\w-]+")
_GOOGLE_TOKEN = re.compile(r"(?i:bearer) +ya29\.")
_DIGESTS = ("content-md5", "content-digest", "digest", "x-amz-content-sha256", "signature-input")
_CHANGING = re.compile(r"cookie|security-token|csrf|xsrf")
"""Credentials that change while the caller stays the same."""


def caller_of(url: str, headers: Mapping[str, str], caller_header: str | None) -> str:
    """Return the request's credentials and its `caller_header` as one text, which may be empty."""
    found = [
        (name, key[1] if (key := _AWS_KEY.match(value)) else value)
        for name, value in (*headers.items(), *parse_qsl(urlsplit(url).query))
        if is_secret_name(name)
        and not _CHANGING.search(name)
        and value.strip().lower() not in ("", "bearer")
    ]
    if caller_header and (user := headers.get(caller_header)):
        found = [(name, _lasting_part(value)) for name, value in found]
        found.append((caller_header, user))
    return json.dumps(sorted(found)) if found else ""


def _lasting_part(credential: str) -> str:
    """Return what stays the same when a short-lived token is renewed. A key stays whole.

    Nothing here verifies a token, so this only ever narrows a caller whom a header has named.
    """
    if _GOOGLE_TOKEN.match(credential):
        return "a token of Google's"
    if token := _JWT.fullmatch(credential):
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            claims = json.loads(base64.urlsafe_b64decode(token[1] + "=="))
            return json.dumps([claims["iss"], claims["sub"], claims.get("aud")])
    return credential


def is_signed(url: str, headers: Mapping[str, str]) -> bool:
    """Return whether a signature or a checksum covers the body, so that it must not change."""
    by_aws = headers.get("authorization", "").startswith("AWS4-") or "X-Amz-Signature=" in url
    return by_aws or any(name in headers for name in _DIGESTS)
