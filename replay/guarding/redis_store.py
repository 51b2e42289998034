"""A store in Redis, which replicas share. Each key is a hash from fingerprint to content."""

import time
from collections.abc import Sequence
from importlib import import_module
from typing import Any

from replay.errors import InputError
from replay.guarding.store import EXPIRY, Row

SCHEMES = ("redis://", "rediss://", "unix://")
_PREFIX = b"hopreplay:guard:1:"
_TIMEOUT = 0.25
_PAUSE = 1.0
"""After a failure, Redis is left alone for this many seconds, so that no request waits for it."""


class RedisStore:
    remote = True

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
        self._milliseconds, self._paused_until = max(round(expiry * 1000), 1), 0.0

    def get(self, keys: Sequence[bytes]) -> list[bytes | None]:
        commands = self._client.pipeline(transaction=False)
        for key in keys:
            commands.hvals(_name(key))
        return [b"" if held[1:] else next(iter(held), None) for held in self._run(commands)]

    def put(self, rows: Sequence[Row]) -> None:
        commands = self._client.pipeline()
        for key, fingerprint, content in rows:
            commands.hset(_name(key), fingerprint, content).pexpire(_name(key), self._milliseconds)
        self._run(commands)

    def close(self) -> None:
        self._client.close()

    def _run(self, commands: Any) -> list[Any]:
        if time.monotonic() < self._paused_until:
            raise ConnectionError("Redis failed a moment ago")
        try:
            return list(commands.execute())
        except Exception:
            self._paused_until = time.monotonic() + _PAUSE
            raise


def _name(key: bytes) -> bytes:
    return _PREFIX + key.hex().encode()
