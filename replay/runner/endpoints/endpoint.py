"""A live endpoint: started if need be, asked what it is, and ready to be called."""

import os
import sys
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from replay.analysis import Session
from replay.config.endpoints import Entry
from replay.config.project import Target
from replay.config.schema import PLACEHOLDER
from replay.config.servers import ContainerSpec, Image, ProcessSpec, Volume
from replay.contracts import Contract
from replay.dialects import DIALECTS, Dialect
from replay.engine.command import INJECTED, scripted
from replay.errors import InfrastructureError, InputError
from replay.model import JSON, Exchange, Recording
from replay.model.servers import UNKNOWN
from replay.net.client import Client
from replay.net.environment import free_port
from replay.processes.process import Process, answers, require_free, wait_until
from replay.runner.conversation import Send
from replay.runner.endpoints import adapters, provenance
from replay.runner.endpoints.adapters.adapter import Adapter, Routes
from replay.runner.endpoints.launch import Launch
from replay.runner.endpoints.proof import proved, wanted
from replay.runner.endpoints.prover import Prover
from replay.runner.keys import key_of, output_for
from replay.runner.options import Options

if TYPE_CHECKING:
    from replay.runner.endpoints.scripted_server import ScriptedServer

_IMAGE_CACHE = "/root/.cache/huggingface"
_INJECTED_IN_IMAGE = "/opt/hopreplay-engine"


@dataclass(frozen=True)
class Server:
    url: str
    arguments: tuple[str, ...]
    """The launch arguments, with `{port}` and `{python}` left in since they differ between runs."""
    facts: dict[str, JSON] = field(default_factory=dict)


def start_server(stack: ExitStack, entry: Entry, root: Path, options: Options) -> Server | None:
    is_scripted = entry.engine == "scripted"
    try:
        if entry.container:
            return _start_container(stack, entry.container, root, options, is_scripted)
        if entry.process:
            return _start_process(stack, entry.process, root, options, is_scripted)
        return None
    except InfrastructureError as error:
        raise InfrastructureError(output_for(entry).output(str(error))) from None


def _start_container(
    stack: ExitStack, spec: ContainerSpec, root: Path, options: Options, is_scripted: bool
) -> Server:
    # Imported here, so that only a run that starts a container pays for the docker SDK.
    from replay.processes import container as docker

    image, arguments = _image(spec, options.version), spec.args
    volumes = [_located(volume, root) for volume in spec.volumes]
    engine = stack.enter_context(docker.connect())
    docker.remove_orphans(engine, options.notify)
    digest = docker.ensure_image(engine, image, options.notify)
    if spec.cache is not False and all(each.target != _IMAGE_CACHE for each in volumes):
        volumes.append(_model_cache(spec.cache, root))
    if is_scripted:
        spec = _scripted_container(spec, docker.variables_of(engine, image))
        volumes.append(Volume(str(INJECTED), _INJECTED_IN_IMAGE, "ro"))
    options.notify(f"starting {image}")
    port = free_port()
    container = docker.run_container(stack, engine, image, spec, volumes, port)
    healthy = partial(answers, port, spec.health)
    wait_until(healthy, f"the container of {image}", container, spec.start_timeout)
    facts = {"image": str(image), "image_digest": digest}
    return Server(f"http://127.0.0.1:{port}", arguments, facts)


def _scripted_container(spec: ContainerSpec, of_image: Mapping[str, str]) -> ContainerSpec:
    """Return it with no GPU and no share of the host's memory.

    The server listens on the container's own address, which is published on loopback only.
    """
    port, given = spec.inner_port, {**of_image, **spec.environment()}
    args, env = scripted(spec.args, given, port, host="0.0.0.0", injected=_INJECTED_IN_IMAGE)
    changes = {"args": args, "env": spec.env | env, "port": port}
    return spec.model_copy(update=changes | {"gpus": 0, "shm_size": spec.shm_size or "64m"})


def _image(spec: ContainerSpec, version: str | None) -> Image:
    image = Image.pinned(spec.image)
    try:
        return image.at(version) if version else image
    except ValueError as error:
        raise InputError(f"can't try the version {version!r}: {error}") from None


def _located(volume: Volume, root: Path) -> Volume:
    source = _path(volume.source, root)
    if not source.exists():  # the engine would put an empty folder there, owned by root
        raise InfrastructureError(f"{source} is not there, and the container needs it as a volume")
    return volume._replace(source=str(source), target=volume.target.rstrip("/"))


def _model_cache(chosen: str | None, root: Path) -> Volume:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "huggingface")
    folder = _path(chosen, root) if chosen else _path(os.environ.get("HF_HOME") or usual, Path())
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InfrastructureError(f"{folder} can't be the model cache: {error.strerror}") from None
    return Volume(str(folder), _IMAGE_CACHE, "rw")


def _path(written: str | Path, root: Path) -> Path:
    return (root / os.path.expanduser(written)).resolve()  # noqa: PTH111 (never raises on ~name)


def _start_process(
    stack: ExitStack, spec: ProcessSpec, root: Path, options: Options, is_scripted: bool
) -> Server:
    port = spec.port or free_port()
    require_free(port, "the server")
    version = {"version": options.version or spec.version or ""}
    names = version | {"port": str(port), "python": sys.executable}
    command = [_filled(word, names) for word in spec.command]
    env = {name: _filled(text, names) for name, text in spec.env.items()}
    if is_scripted:
        command, added = scripted(command, {**os.environ, **env}, port)
        env |= added
    options.notify(f"starting the server {version['version']}".rstrip())
    process = stack.enter_context(Process(command, root, env))
    wait_until(partial(answers, port, spec.health), "the server", process, spec.start_timeout)
    arguments = tuple(_filled(word, version) for word in spec.command)
    return Server(f"http://127.0.0.1:{port}", arguments)


def _filled(template: str, names: Mapping[str, str]) -> str:
    return PLACEHOLDER.sub(lambda match: names.get(match[1], match[0]), template)


_TIMEOUT_SECONDS = 300


@dataclass(frozen=True)
class Endpoint:
    url: str
    headers: dict[str, str]
    """The headers that hold its credentials."""
    send: Send
    provenance: dict[str, JSON]
    adapter: Adapter | None
    """That of a self-hosted server, on which extra requests are free."""
    scripted: "ScriptedServer | None" = None
    """What scripts the server's engine, on an entry with `engine: scripted`."""

    def prover(self, dialect: Dialect) -> Prover:
        return Prover(self.send, self.url, self.adapter, dialect)

    def prove(self, recording: Recording, target: Target, options: Options) -> Recording:
        """Add prompt proofs, if they are asked for or free."""
        asked = wanted(target, options)
        if not (self.adapter if asked is None else asked):
            return recording
        return proved(Session(recording, target.contract), self.prover, required=bool(asked))


def open_endpoint(stack: ExitStack, target: Target, root: Path, options: Options) -> Endpoint:
    entry, contract = target.entry, target.contract
    headers = DIALECTS[contract.dialect].headers(key_of(target))
    server = start_server(stack, entry, root, options)
    url = server.url if server else entry.url
    assert url
    front = None
    if entry.engine:
        from replay.runner.endpoints.scripted_server import ScriptedServer  # it imports aiohttp

        front = ScriptedServer(stack, url, contract)
        url = front.url
    client = Client(url, entry.timeout or _TIMEOUT_SECONDS, entry.retries)
    stack.enter_context(closing(client))

    def signed(outgoing: Exchange) -> Exchange:
        return replace(outgoing, request_headers=outgoing.request_headers | headers)

    def ask(outgoing: Exchange) -> Exchange:
        return client.once(signed(outgoing))

    facts = provenance.declared(target) | {"endpoint": provenance.endpoint_name(url)}
    routes = Routes(ask, url)
    if adapter := _adapter(routes, contract, url, started=bool(server)):
        launch = Launch(server.arguments if server else None, root if entry.process else None)
        facts |= adapter.provenance(routes, target.model, launch)
        facts |= server.facts if server else {"image_digest": UNKNOWN}
    facts |= {"engine": entry.engine} if entry.engine else {}
    facts |= entry.provenance | ({"candidate": options.version} if options.version else {})
    return Endpoint(url, headers, lambda each: client(signed(each)), facts, adapter, front)


def _adapter(routes: Routes, contract: Contract, url: str, *, started: bool) -> Adapter | None:
    """Return the server's adapter, or None if it may be a hosted API."""
    vendors = tuple(host for host in contract.hosts if not host.startswith("*:"))
    if not started and contract.model_copy(update={"hosts": vendors}).reach(url):
        return None
    found = adapters.recognised(routes, contract.name)
    if found is None and (started or contract.self_hosted):
        return adapters.assumed(routes, contract.name)
    return found
