"""A tap: a port at which each request is answered by an upstream, and told to a listener."""

import errno
import socket
from concurrent.futures import Future
from typing import TYPE_CHECKING, Protocol

from replay.errors import InfrastructureError
from replay.model import Exchange
from replay.net.upstreams import Upstream, begin, wait_for

if TYPE_CHECKING:
    from replay.net.relay import Relay


class Listener(Protocol):
    def opened(self) -> float:
        """A request has arrived. Returns the time."""

    def closed(self, exchange: Exchange) -> None: ...


class Tap:
    """The port is bound at once, so that taps can name each other before any of them serves."""

    def __init__(self, name: str, port: int = 0, host: str = "127.0.0.1", label: str = "") -> None:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        try:
            self._socket = socket.create_server((host, port), family=family, backlog=512)
        except OSError as error:
            reason = (error.strerror or "").partition(" (")[0]
            where = f"port {port}" if error.errno in (errno.EADDRINUSE, errno.EACCES) else host
            raise InfrastructureError(
                f"{label or name} can't listen on {where}: {reason}"
            ) from None
        self.name = name
        self.port: int = self._socket.getsockname()[1]
        self.origin = f"http://{f'[{host}]' if ':' in host else host}:{self.port}"
        self._relay: Future[Relay] | None = None

    def serve(self, upstream: Upstream, listener: Listener | None, *, wait: bool = True) -> None:
        """Start serving, or switch to another upstream and listener.

        Without `wait` the server starts in the background, and requests queue until it has.
        """
        self.upstream, self.listener = upstream, listener
        self._relay = self._relay or begin(self._start())
        if wait:
            self._relay.result()

    def stop_listening(self) -> None:
        """Take no more connections. Those that are open end with their current request."""
        if self._relay:
            wait_for(self._relay.result().stop_listening())

    def drain(self, seconds: float = 1.0) -> None:
        """Let exchanges under way finish, then cut off the rest."""
        if self._relay:
            wait_for(self._relay.result().drain(seconds))

    def close(self) -> None:
        with self._socket:
            if self._relay:
                wait_for(self._relay.result().close())

    async def _start(self) -> "Relay":
        from replay.net.relay import Relay  # importing aiohttp is the slow part of starting

        relay = Relay(self)
        await relay.start(self._socket)
        return relay
