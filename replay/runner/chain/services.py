"""Starts a service that a chain needs, and waits until it is ready."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from replay.config.chains import ServiceSpec
from replay.errors import InfrastructureError
from replay.processes.process import Process
from replay.processes.readiness import answers, require_free, wait_until


def start_service(
    stack: ExitStack,
    name: str,
    spec: ServiceSpec,
    port: int | None,
    fill: Callable[[str], str],
    root: Path,
    env: dict[str, str | None],
) -> Process | None:
    """Return the running service, or None for a set-up step that has finished."""
    env = env | {key: fill(text) for key, text in spec.env.items()}

    def ready() -> bool:
        if port and not answers(port, spec.health):
            return False
        if not spec.ready:
            return True
        with Process([fill(word) for word in spec.ready], root, env) as check:
            return check.wait(spec.start_timeout) == 0

    if port and not spec.once:
        require_free(port, name)
    process = stack.enter_context(Process([fill(word) for word in spec.command], root, env))
    if not spec.once:
        wait_until(ready, name, process, spec.start_timeout)
        return process
    if (status := process.wait(spec.start_timeout)) != 0:
        late = "did not end in time (`start_timeout`)"
        outcome = late if status is None else f"exited with status {status}"
        raise InfrastructureError(f"{name} {outcome}. Its log ends:\n{process.last_lines(15)}")
    return None
