"""Starting an entry's own server, for as long as the entry is open."""

import sys
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from replay.config.endpoints import Entry
from replay.config.fields import PLACEHOLDER
from replay.config.servers import ProcessSpec
from replay.errors import InfrastructureError
from replay.model import JSON
from replay.runner.entry import Options
from replay.transport.ports import free_port
from replay.transport.process import Process
from replay.transport.readiness import answers, wait_until_ready


@dataclass(frozen=True)
class Server:
    url: str
    arguments: tuple[str, ...]
    """As launched, but with `{port}` and `{python}` left in, since they differ between runs."""
    facts: dict[str, JSON] = field(default_factory=dict)


def start_server(stack: ExitStack, entry: Entry, root: Path, options: Options) -> Server | None:
    if entry.process:
        return _start_process(stack, entry.process, root, options)
    return None


def _start_process(stack: ExitStack, spec: ProcessSpec, root: Path, options: Options) -> Server:
    port = spec.port or free_port()
    if answers(port):  # or the run would pass on some other server's answers
        raise InfrastructureError(f"port {port} is already in use, so the server was not started")
    version = {"version": options.version or spec.version or ""}
    names = version | {"port": str(port), "python": sys.executable}
    command = [_filled(word, names) for word in spec.command]
    env = {name: _filled(text, names) for name, text in spec.env.items()}
    options.notify(f"starting the server {version['version']}")
    process = stack.enter_context(Process(command, root, env))
    wait_until_ready("the server", process, port, spec.health, spec.start_timeout)
    arguments = tuple(_filled(word, version) for word in spec.command)
    return Server(f"http://127.0.0.1:{port}", arguments)


def _filled(template: str, names: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda match: names.get(match[1], match[0]), template)
