"""Choosing a port for another program to listen on."""

import random
import socket
from contextlib import suppress

from replay.errors import InfrastructureError

_PORTS = range(15000, 32000)
"""These are below the ephemeral ports, which an outgoing connection could take at any time."""


def free_port() -> int:
    for port in random.SystemRandom().sample(_PORTS, 50):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise InfrastructureError("found no free port on 127.0.0.1")
