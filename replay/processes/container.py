"""A container that is removed however its run ends, or else by the next run."""

import logging
import time
import uuid
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass

from docker.errors import NotFound
from docker.types import DeviceRequest

from replay.config.images import Image
from replay.config.servers import ContainerSpec, Volume
from replay.errors import InfrastructureError
from replay.processes.docker_engine import Engine, asking
from replay.processes.owner_labels import LABEL, is_orphan, own_labels
from replay.processes.signals import uninterrupted

_NO_GPU = (
    r"select device driver|nvidia-container|GPU vendor|CDI device",
    "the Docker engine has no such GPU to give. Check the driver, the NVIDIA Container Toolkit "
    "and `gpus`, which is `none` for a CPU image",
)


@dataclass(frozen=True)
class Container:
    engine: Engine
    name: str

    def wait(self, seconds: float) -> int | None:
        """Return the exit status, or None if it is still running after `seconds`."""
        time.sleep(seconds)
        with asking("find the container that it had started"):
            state = self.engine.inspect_container(self.name)["State"]
        return None if state["Running"] else int(state["ExitCode"])

    def last_lines(self, count: int) -> str:
        """Return the end of the log, or "" if the engine's log driver can't be read."""
        with suppress(InfrastructureError), asking("read the log"):
            log: bytes = self.engine.logs(self.name, tail=count)
            return "\n".join(log.decode(errors="replace").strip().splitlines()[-count:])
        return ""

    def remove(self) -> None:
        """Remove the container. A failure is only a warning, so that the run keeps its results."""
        try:
            with uninterrupted(), asking(f"remove the container {self.name}"), suppress(NotFound):
                self.engine.remove_container(self.name, v=True, force=True)
        except InfrastructureError as error:
            logging.getLogger(__name__).warning("hopreplay: %s", error)


def run_container(
    stack: ExitStack,
    engine: Engine,
    image: Image,
    spec: ContainerSpec,
    volumes: Sequence[Volume],
    port: int,
) -> Container:
    """Start it, with its server at `port` on loopback. It is removed when `stack` closes."""
    host_config = engine.create_host_config(
        binds=[":".join(volume) for volume in volumes],
        port_bindings={spec.inner_port: ("127.0.0.1", port)},
        device_requests=_device_requests(spec),
        ipc_mode=None if spec.shm_size else "host",
        shm_size=spec.shm_size,
    )
    container = Container(engine, f"hopreplay-{uuid.uuid4().hex[:12]}")
    stack.callback(container.remove)
    # An engine finishes a creation whose caller has gone, and might do so after the removal.
    with uninterrupted(), asking(f"create a container of {image}", _NO_GPU):
        engine.create_container(
            str(image),
            list(spec.args) or None,
            name=container.name,
            detach=True,
            environment=spec.environment(),
            ports=[spec.inner_port],
            labels=own_labels(),
            host_config=host_config,
            use_config_proxy=True,
        )
    with asking(f"start {image}", _NO_GPU):
        engine.start(container.name)
    return container


def remove_orphans(engine: Engine, notify: Callable[[str], None]) -> None:
    """Remove the containers of killed runs, which would still hold the GPU."""
    with asking("list its containers"):
        labelled = engine.containers(all=True, filters={"label": LABEL})
    for each in labelled:
        if is_orphan(each.get("Labels") or {}):
            notify("removing the container of a run that was killed")
            Container(engine, each["Id"]).remove()


def _device_requests(spec: ContainerSpec) -> list[DeviceRequest] | None:
    if not spec.gpus:
        return None
    if isinstance(spec.gpus, tuple):
        return [DeviceRequest(device_ids=list(spec.gpus), capabilities=[["gpu"]])]
    return [DeviceRequest(count=-1 if spec.gpus == "all" else spec.gpus, capabilities=[["gpu"]])]
