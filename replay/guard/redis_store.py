"""A store in Redis, which replicas share.

Each key is a hash from fingerprint to content. A set of its fingerprints outlasts it.
"""

from collections.abc import Sequence
from importlib import import_module

from replay.errors import InputError
from replay.guard.store import EXPIRY, Row

SCHEMES = ("redis://", "rediss://", "unix://")
_PREFIX = b"hopreplay:guard:1:"
_TIMEOUT = 2
_FINGERPRINT_MILLISECONDS = 365 * 24 * 3600 * 1000


class RedisStore:
    def __init__(self, url: str, expiry: float = EXPIRY) -> None:
        """It connects at its first use, so a guard can start while Redis is down."""
        try:
            redis = import_module("redis")
        except ImportError:
            raise InputError(
                "a Redis store needs an extra: pip install 'hopreplay[redis]'"
            ) from None
        once = import_module("redis.retry").Retry(import_module("redis.backoff").NoBackoff(), 0)
        try:
            self._client = redis.from_url(
                url, socket_timeout=_TIMEOUT, socket_connect_timeout=_TIMEOUT, retry=once
            )
        except ValueError:
            raise InputError("a Redis store is written like redis://localhost:6379/0") from None
        self._milliseconds = max(round(expiry * 1000), 1)

    def get(self, keys: Sequence[bytes]) -> list[bytes | None]:
        commands = self._client.pipeline(transaction=False)
        for key in keys:
            commands.hvals(_name(key)).scard(_name(key) + b":seen")
        results = commands.execute()
        return [
            b"" if held[1:] or seen > 1 else next(iter(held), None)
            for held, seen in zip(results[::2], results[1::2], strict=True)
        ]

    def put(self, rows: Sequence[Row]) -> None:
        commands = self._client.pipeline()
        for key, fingerprint, content in rows:
            name, seen = _name(key), _name(key) + b":seen"
            commands.hset(name, fingerprint, content).pexpire(name, self._milliseconds)
            commands.sadd(seen, fingerprint)
            commands.pexpire(seen, self._milliseconds + _FINGERPRINT_MILLISECONDS)
        commands.execute()

    def close(self) -> None:
        self._client.close()


def _name(key: bytes) -> bytes:
    return _PREFIX + key.hex().encode()
