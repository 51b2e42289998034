"""Docker: reaching the engine, pulling an image, and running a container that is always removed."""

import logging
import os
import re
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import docker
from docker.errors import APIError, DockerException, NotFound
from docker.types import DeviceRequest
from urllib3.exceptions import HTTPError

from replay.config.servers import ContainerSpec, Image, Volume
from replay.errors import InfrastructureError
from replay.processes.ownership import LABEL, is_orphan, own_labels
from replay.processes.process import uninterrupted
from replay.wire.urls import is_local

Engine = docker.APIClient

_FAILURES = (DockerException, HTTPError, OSError)
_PATIENCE_SECONDS = 120


@contextmanager
def connect() -> Iterator[Engine]:
    with asking("be found from the current Docker context"):
        host = os.environ.get("DOCKER_HOST") or _host_of_context()
    if is_remote(host):
        raise InfrastructureError(
            "DOCKER_HOST or the Docker context names another machine, whose loopback ports can't "
            "be reached from here. Run hopreplay there, or start the server and give its `url`"
        )
    try:
        client = docker.from_env(timeout=_PATIENCE_SECONDS)
    except _FAILURES as error:
        denied = "Permission denied" in str(error)
        advice = "Give this user access to it" if denied else "Start one or set DOCKER_HOST"
        raise InfrastructureError(
            f"no Docker engine answers at {host or 'its usual socket'} ({_reason(error)}). "
            f"{advice}, or use `url` or `process` in place of `container`"
        ) from None
    with closing(client):
        yield client.api


@contextmanager
def asking(to: str, explain: tuple[str, str] | None = None) -> Iterator[None]:
    """Turn a failure of the engine into an `InfrastructureError`.

    `explain` is a pattern to look for in the engine's message, and the advice to give if it is
    found.
    """
    try:
        yield
    except _FAILURES as error:
        reason = _reason(error)
        known = explain and re.search(explain[0], reason, re.IGNORECASE) and explain[1]
        summary = known or f"the Docker engine could not {to}"
        raise InfrastructureError(f"{summary}. The reason given: {reason}") from None


def _host_of_context() -> str:
    """Return the host that the SDK uses when DOCKER_HOST is not set."""
    return str(docker.ContextAPI.kwargs_from_context().get("base_url", ""))


def is_remote(host: str) -> bool:
    try:
        parts = urlsplit(host)
    except ValueError:
        return False  # the SDK says what is wrong with it
    networked = parts.scheme in ("tcp", "http", "https", "ssh")
    return networked and not is_local(host)


def _reason(error: BaseException) -> str:
    """Return the underlying cause of an error, without the SDK's wrappers."""
    if isinstance(error, APIError) and error.explanation:
        return str(error.explanation)
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, OSError) and cause.strerror:
            return cause.strerror
        cause = cause.__context__
    return str(error)


_ABSENT = r"manifest unknown|: not found$|manifest for .* not found|does not exist|no such image"


def ensure_image(engine: Engine, image: Image, notify: Callable[[str], None]) -> str:
    """Pull the image if needed, and return its digest, or its id if it was built locally."""
    absent = f"there is no such image as {image}. Check the tag, or `docker login` if it is private"
    with asking(f"pull {image}", (_ABSENT, absent)):
        with suppress(NotFound):
            return _digest(engine, image)
        _pull(engine, image, notify)
        return _digest(engine, image)


def _digest(engine: Engine, image: Image) -> str:
    found = engine.inspect_image(str(image))  # type: ignore[no-untyped-call]
    digests = dict(each.split("@") for each in found.get("RepoDigests") or ())
    own = digests.get(image.repository) or next(iter(digests.values()), None)
    return image.digest or own or str(found["Id"])


def variables_of(engine: Engine, image: Image) -> dict[str, str]:
    """Return the environment variables that the image sets."""
    with asking(f"inspect {image}"):
        found = engine.inspect_image(str(image))  # type: ignore[no-untyped-call]
    pairs = (each.partition("=") for each in (found.get("Config") or {}).get("Env") or ())
    return {name: value for name, _, value in pairs}


def _pull(engine: Engine, image: Image, notify: Callable[[str], None]) -> None:
    notify(f"pulling {image}")
    sizes: dict[str, int] = {}
    fetched: dict[str, int] = {}
    for event in engine.pull(image.repository, image.digest or image.tag, stream=True, decode=True):
        if failure := event.get("error") or event.get("errorDetail", {}).get("message"):
            raise DockerException(failure)  # it comes inside a 200, so the SDK lets it pass
        layer, status, progress = event.get("id"), event.get("status"), event.get("progressDetail")
        if status == "Downloading" and progress:
            fetched[layer] = progress.get("current", 0)
            sizes[layer] = max(progress.get("total", 0), fetched[layer])
        elif status == "Download complete" and layer in sizes:
            fetched[layer] = sizes[layer]
        else:
            continue
        done, total = (sum(each.values()) // 10**6 for each in (fetched, sizes))
        notify(f"pulling {image}: {done:,} of {total:,} MB")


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
