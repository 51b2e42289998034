"""The guard's secret, and the keys that follow from it for one caller, upstream and model."""

import hmac
import json
import os
import secrets
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from tempfile import NamedTemporaryFile

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from replay.errors import InputError

SECRET_VARIABLE = "HOPREPLAY_GUARD_SECRET"
_NONCE = 12


def secret_beside(store: Path) -> bytes:
    """Return the secret in the file beside a store. The first to ask makes it, with mode 0600."""
    path = store.with_name(f"{store.name}.secret")
    if not path.exists():
        with NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
            draft.write(secrets.token_hex(32).encode())
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)  # unlike a rename, it never replaces another guard's
    if not (secret := path.read_bytes().strip()):
        raise InputError(f"{path} is empty: delete it, or set {SECRET_VARIABLE}")
    return secret


class Scope:
    """Names and encrypts turns. No other scope can find or read them."""

    def __init__(self, secret: bytes, caller: str, upstream: str, model: str) -> None:
        keys = hmac.digest(secret, json.dumps([caller, upstream, model]).encode(), "sha512")
        self._hash, self._cipher = blake2b(key=keys[:32], digest_size=20), AESGCM(keys[32:])

    def hashed(self, content: bytes) -> bytes:
        keyed = self._hash.copy()
        keyed.update(content)
        return keyed.digest()

    def encrypted(self, key: bytes, content: bytes) -> bytes:
        nonce = os.urandom(_NONCE)
        return nonce + self._cipher.encrypt(nonce, content, key)

    def decrypted(self, key: bytes, content: bytes) -> bytes | None:
        """Return None if it was changed, or was moved from another key."""
        with suppress(InvalidTag, ValueError):
            return self._cipher.decrypt(content[:_NONCE], content[_NONCE:], key)
        return None
