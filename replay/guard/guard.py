"""`replay.Guard`: it keeps what a model issues, and puts it back where a request has lost it."""

import logging
import os
import re
import sqlite3
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from os import PathLike
from pathlib import Path
from typing import Self
from urllib.parse import unquote, urlsplit

from replay.config.contracts import load_contract, scripted_contracts, shipped
from replay.contracts.choice import chooser
from replay.errors import InfrastructureError, InputError
from replay.guard.cures import RecentCures
from replay.guard.encryption import SECRET_VARIABLE, Scope, is_signed, secret_beside, users_secret
from replay.guard.redis_store import SCHEMES, RedisStore
from replay.guard.repair import UNUSABLE, Entry, Repair, Repaired
from replay.guard.store import EXPIRY, MOST_BYTES, Row, SqliteStore, Store, TimedStore
from replay.model import Exchange
from replay.wire import aws_events

LOG = logging.getLogger("replay.guard")
_STREAMING = re.compile(r"(:[A-Za-z]+|-stream|-with-response-stream)?/*$")
"""The end of a path that says only whether to stream."""


class Guard:
    """Call `restore` on each request, and its result's `remember` on the answer.

    Neither raises: if the store or the guard fails, the request goes as it came, and the logger
    `replay.guard` gets a warning. Any thread may call them.
    """

    def __init__(
        self,
        store: str | PathLike[str] | None = None,
        *,
        secret: str | bytes | None = None,
        contract: str | PathLike[str] | None = None,
        observe: bool = False,
        expiry: float = EXPIRY,
        most_bytes: int = MOST_BYTES,
    ) -> None:
        """`store` is a SQLite file or a Redis URL. Without one, turns are kept in memory."""
        named = [load_contract(os.fspath(contract))] if contract else []
        self._choose, self._by_model = chooser(shipped(), named, ()), scripted_contracts()
        given = secret or os.environ.get(SECRET_VARIABLE, "").strip()
        key = given if isinstance(given, bytes) else os.fsencode(given)
        earlier = None
        self._is_remote = isinstance(store, str) and "://" in store
        self._store: Store
        if not store:
            self._store, key = SqliteStore(None, expiry, most_bytes), key or os.urandom(32)
        elif self._is_remote:
            if not str(store).startswith(SCHEMES):
                raise InputError("a store is a file's path, or a URL such as redis://localhost")
            if not key:
                raise InputError(
                    f"replicas that share Redis need one secret: set {SECRET_VARIABLE}"
                )
            self._store = TimedStore(RedisStore(str(store), expiry), threads=32)
        else:
            try:
                self._store = TimedStore(SqliteStore(Path(store), expiry, most_bytes), threads=1)
            except sqlite3.Error as error:
                raise InfrastructureError(f"can't open {store}: {error}") from None
            if not key:
                key, earlier = users_secret(), secret_beside(Path(store))
        self._scope = lru_cache(1024)(lambda *names: Scope(key, earlier, *names))
        self._observe, self._recent = observe, RecentCures()

    def restore(
        self,
        url: str,
        body: bytes | str,
        *,
        caller: str | None,
        headers: Mapping[str, str] | None = None,
    ) -> "GuardedRequest":
        """Return the request to send to `url`, which is the upstream's.

        `caller` tells users apart, such as their credential. For None nothing is kept or restored.
        `headers` show whether the body is signed.
        """
        guarded = GuardedRequest(
            self, body.encode(errors="backslashreplace") if isinstance(body, str) else body
        )
        try:
            exchange = Exchange(url.partition("?")[0], guarded.body.decode())
        except UnicodeDecodeError:
            return guarded
        repair = None
        try:
            if repair := Repair.of(exchange, self._choose, self._by_model):
                lower = {name.lower(): value for name, value in (headers or {}).items()}
                self._repair(guarded, repair, url, caller, is_signed(url, lower))
        except Exception as error:
            guarded._fail("a request went as it came", error)
            with suppress(Exception):
                guarded._repaired = repair.failed() if repair else Repaired()
        return guarded

    @property
    def is_remote(self) -> bool:
        """Whether its calls wait for the network, so that async code needs a thread for them."""
        return self._is_remote

    def close(self) -> None:
        self._store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _log(self, failure: str) -> None:
        LOG.warning("%s", failure)

    def _repair(
        self, guarded: "GuardedRequest", repair: Repair, url: str, caller: str | None, signed: bool
    ) -> None:
        found = {}
        if caller is not None:
            parts = urlsplit(url)
            upstream = parts.netloc + _STREAMING.sub("", unquote(parts.path), count=1)
            scope = self._scope(caller, upstream, repair.request.model)
            guarded._answering, keys = (repair, scope), repair.keys
            try:
                found = self._found(keys, scope)
            except Exception as error:
                guarded._fail("the store could not be read", error)
        guarded._repaired = repaired = repair.repaired(found, signed=signed, recent=self._recent)
        if repaired.body and not self._observe:
            guarded.body = repaired.body

    def _found(self, names: list[str], scope: Scope) -> dict[str, bytes]:
        keys = [scope.hashed(name.encode()) for name in names]
        found = {}
        for name, key, held in zip(names, keys, self._store.get(keys) if keys else (), strict=True):
            if held is not None:  # what can't be decrypted is no proof that nothing was kept
                found[name] = held and (scope.decrypted(key, held) or UNUSABLE)
        return found

    def _keep(self, entries: list[Entry], scope: Scope) -> None:
        rows = [
            Row(key, scope.hashed(key + state), scope.encrypted(key, content))
            for names, state, content in entries
            for key in (scope.hashed(name.encode()) for name in names)
        ]
        if rows:
            self._store.put(rows)


class GuardedRequest:
    """One request that has passed `Guard.restore`."""

    def __init__(self, guard: Guard, body: bytes) -> None:
        self.body = body
        """What to send. It is the very bytes that came, unless a turn was restored."""
        self._guard, self._repaired = guard, Repaired()
        self._answering: tuple[Repair, Scope] | None = None
        self.failures: list[str] = []
        """What went wrong in the store or in the guard. It holds no text of the request."""

    @property
    def losses(self) -> tuple[tuple[str, str], ...]:
        """The kind and the field of each restored turn's loss."""
        return self._repaired.losses

    @property
    def misses(self) -> tuple[str, ...]:
        """Each miss's reason: `unknown`, `ambiguous`, `bound`, `signed`, `unlisted`, `failed`."""
        return self._repaired.misses

    @property
    def restored(self) -> int:
        """How many turns got their state back or, under `observe`, would have."""
        return len(self._repaired.losses)

    @property
    def missed(self) -> int:
        """How many tool turns lack state that could not be restored."""
        return len(self._repaired.misses)

    def remember(self, status: int, response: bytes | str) -> bool:
        """Keep the answer's turns, and return whether it had any that ended well.

        `response` is the whole body, streamed or not, without compression. Call this before the
        client gets the end of it, since its next request may follow at once.
        """
        return any(each.content != UNUSABLE for each in self._remember(status, response))

    def _remember(self, status: int, response: bytes | str, *, over: bool = True) -> list[Entry]:
        """Return what was kept. Unless the answer is `over`, that is nothing if it is not whole."""
        if self._answering is None:
            return []
        (repair, scope), guard = self._answering, self._guard
        try:
            try:
                text = response if isinstance(response, str) else aws_events.as_text(response)
                entries = repair.entries(status, text, repaired=not guard._observe, over=over)
            except Exception:
                guard._keep([repair.unread()], scope)
                raise
            guard._keep(entries, scope)
        except Exception as error:
            self._fail("an answer was not kept", error)
            return []
        return entries

    def _fail(self, what: str, error: Exception) -> None:
        """An error's own words may quote a conversation or a password, so only its type is told."""
        cause = getattr(error, "sqlite_errorname", type(error).__name__)
        self.failures.append(f"{what} ({cause})")
        self._guard._log(self.failures[-1])
