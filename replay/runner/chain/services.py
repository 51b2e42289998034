"""A chain's services: starting them in order, and telling what has become of them."""

import textwrap
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path

from replay.config.endpoints import Entry, ServiceSpec
from replay.config.schema import as_typed
from replay.errors import InfrastructureError
from replay.processes.process import Process, answers, require_free, wait_until

CALLABLE = "the callable"
_CLIENT_SECONDS = 5
"""A service that has not opened the shared port by then may be a client of a later one."""
_LOG_LINES = 8


class Services(ExitStack):
    """Each has its own `{port}`, except in a standalone entry, whose commands all share one."""

    def __init__(
        self, entry: Entry, root: Path, fill: Callable[[str], str], env: Mapping[str, str | None]
    ) -> None:
        """`fill` fills in the chain's placeholders."""
        super().__init__()
        self._entry, self._root, self._fill, self._env = entry, root, fill, dict(env)
        if entry.standalone:
            self._env["PYTHONUNBUFFERED"] = "1"  # or the log of a Python service would lag behind
        self._specs = dict(entry.services)
        if entry.callable:  # it runs as a service, so that it is imported once and can be stopped
            host = Path(__file__).with_name("callable_host.py")
            command = ("{python}", "-P", str(host), entry.callable, "{port}")
            self._specs[CALLABLE] = ServiceSpec.model_validate({"command": command})
        self._sharing = list(filter(self._shares_port, self._specs))
        self.started: dict[str, Process] = {}
        """By their names in messages. A set-up step is not among them."""

    def start(self, notify: Callable[[str], None]) -> None:
        for name in self._specs:
            notify(f"starting {name}")
            self._start(name)

    def restart(self) -> None:
        """Stop them and start them again, on the same ports. No set-up step is repeated."""
        self.close()
        self.started.clear()
        for name, spec in self._specs.items():
            if not spec.once:
                self._start(name)

    @property
    def none_awaited(self) -> bool:
        """Whether there are some, and none has a port or a check that shows when it is ready."""
        checked = (spec.ready or self._own_port(name) for name, spec in self._specs.items())
        return bool(self._specs) and not (self._sharing or any(checked))

    def exited(self, seconds: float = 0) -> str | None:
        """Describe the first service that has exited, or return None.

        It waits up to `seconds`, since a dying service drops its connections just before it has an
        exit status. A standalone entry's may exit with 0, as a worker does whose queue is empty.
        """
        for label, process in self.started.items():
            status = process.wait(seconds / len(self.started))
            if status or (status == 0 and not self._entry.standalone):
                said = process.last_lines(_LOG_LINES)
                return f"{label} exited with status {status}\n{said}".strip()
        return None

    def logs(self) -> Iterator[str]:
        """Yield the last lines of each service, and say which have exited."""
        for label, process in self.started.items():
            if (status := process.wait(0)) is not None:
                yield f"{label} exited with status {status}."
            if said := process.last_lines(_LOG_LINES):
                yield f"The log of {label} ends:\n{textwrap.indent(said, '  ')}"

    def _start(self, name: str) -> None:
        spec, port, label = self._specs[name], self._own_port(name), name
        if self._entry.standalone and len(line := as_typed(spec.command)) < 80:
            label = f"{name} (`{line}`)"  # `try` only numbers them

        def fill(text: str) -> str:
            return self._fill(text.replace("{port}", str(port)) if port else text)

        env = self._env | {key: fill(text) for key, text in spec.env.items()}

        def ready() -> bool:
            if port and not answers(port, spec.health):
                return False
            if not spec.ready:
                return True
            with Process(list(map(fill, spec.ready)), self._root, env) as check:
                return check.wait(spec.start_timeout) == 0

        if port and not spec.once:
            require_free(port, label)
        process = self.enter_context(Process(list(map(fill, spec.command)), self._root, env))
        if not spec.once:
            wait_until(ready, label, process, spec.start_timeout)
            self.started[label] = process
            if name in self._sharing:
                self._await_shared_port(label, spec, last=name == self._sharing[-1])
        elif (status := process.wait(spec.start_timeout)) != 0:
            late = "did not end in time (`start_timeout`)"
            outcome = late if status is None else f"exited with status {status}"
            raise InfrastructureError(f"{label} {outcome}. Its log ends:\n{process.last_lines(15)}")

    def _await_shared_port(self, label: str, spec: ServiceSpec, *, last: bool) -> None:
        """Wait until the port is open. Unless this is the `last` to name it, wait only briefly."""
        port, process = int(self._fill("{port}")), self.started[label]
        limit = self._entry.timeout or spec.start_timeout
        deadline = time.monotonic() + (limit if last else min(limit, _CLIENT_SECONDS))
        while not answers(port, spec.health, "localhost"):
            gone, late = process.wait(0.02) is not None, time.monotonic() > deadline
            if exited := self.exited():
                raise InfrastructureError(exited)
            if gone or late:
                if not last:
                    return
                said = f"{label} did not open {{port}}, which is {port}"
                if late:
                    said += f", within {limit:g} s"
                if others := ", ".join(map(str, process.ports())):
                    said += f". It listens on {others}"
                raise InfrastructureError("\n".join((said, *self.logs())))

    def _shares_port(self, name: str) -> bool:
        spec = self._specs[name]
        own = spec.port or spec.once or f"{{ports.{name}}}" in repr(self._entry)
        return self._entry.standalone and not own and "{port}" in repr(spec)

    def _own_port(self, name: str) -> int | None:
        """Return the service's port, or None if nothing in the entry mentions one for it alone."""
        spec, port = self._specs[name], f"{{ports.{name}}}"
        named = port in repr(self._entry) or "{port}" in repr(spec)
        if name in self._sharing or not (named or spec.port or spec.health):
            return None
        return int(self._fill(port))
