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

from replay.errors import InfrastructureError, InputError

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
