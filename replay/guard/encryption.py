"""Who sent a request, and the keys that follow from the guard's secret for that caller."""

import base64
import hmac
import json
import os
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from tempfile import NamedTemporaryFile
from urllib.parse import parse_qsl, urlsplit

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from replay.errors import InfrastructureError, InputError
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


SECRET_VARIABLE = "HOPREPLAY_GUARD_SECRET"
_NONCE = 12


def users_secret() -> bytes:
    """Return the secret in the user's state folder. The first to ask makes it, with mode 0600."""
    from platformdirs import user_state_path

    path = user_state_path("hopreplay", appauthor=False) / "guard.secret"
    try:
        return _secret_in(path)
    except OSError as error:
        raise InfrastructureError(
            f"can't keep the guard's secret in {path} ({error.strerror}): set {SECRET_VARIABLE}"
        ) from None


def secret_beside(store: Path) -> bytes | None:
    """Return the secret that the first release made beside a store, if it is there."""
    path = store.with_name(f"{store.name}.secret")
    return _secret_in(path) if path.exists() else None


def _secret_in(path: Path) -> bytes:
    if not path.exists():
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        with NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_hex(32).encode())
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)  # unlike a rename, it never replaces another guard's
    if not (secret := path.read_bytes().strip()):
        raise InputError(f"{path} is empty: delete it, or set {SECRET_VARIABLE}")
    return secret


class Scope:
    """Names and encrypts turns. No other scope can find or read them.

    Where a store has an `earlier` secret, that still names every turn, so that an old turn and a
    new one are seen to be equal. It decrypts only the old ones.
    """

    def __init__(self, secret: bytes, earlier: bytes | None, *names: str) -> None:
        """`names` are the caller, the upstream and the model."""
        named = json.dumps(names).encode()
        keys = [hmac.digest(each, named, "sha512") for each in (secret, earlier) if each]
        self._hash = blake2b(key=keys[-1][:32], digest_size=20)
        self._ciphers = [AESGCM(each[32:]) for each in keys]

    def hashed(self, content: bytes) -> bytes:
        keyed = self._hash.copy()
        keyed.update(content)
        return keyed.digest()

    def encrypted(self, key: bytes, content: bytes) -> bytes:
        nonce = os.urandom(_NONCE)
        return nonce + self._ciphers[0].encrypt(nonce, content, key)

    def decrypted(self, key: bytes, content: bytes) -> bytes | None:
        """Return None if it was changed, or was moved from another key."""
        for cipher in self._ciphers:
            with suppress(InvalidTag, ValueError):
                return cipher.decrypt(content[:_NONCE], content[_NONCE:], key)
        return None
