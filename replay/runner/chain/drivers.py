"""The four forms that a chain comes in, and how each is made to play a scenario."""

import json
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from replay.config.endpoints import Entry
from replay.dialects import DIALECTS
from replay.errors import InfrastructureError
from replay.model import Exchange
from replay.runner.chain.http_app import drive_http_app
from replay.runner.chain.rig import CALLABLE
from replay.runner.chain.scene import Failure, Scene
from replay.runner.conversation import Conversation
from replay.runner.entry import key_of
from replay.transport.client import Client
from replay.transport.process import Process


def driver_for(entry: Entry) -> Callable[[Scene], Failure | None]:
    if entry.command:
        return _drive_command
    if entry.callable:
        return _drive_callable
    return drive_http_app if entry.http else _drive_gateway


def _drive_command(scene: Scene) -> Failure | None:
    rig = scene.rig
    command = [rig.fill(word) for word in scene.target.entry.command or ()]
    env = {"HOPREPLAY_CONVERSATION": scene.conversation} | rig.env()
    with Process(command, rig.root, env, json.dumps(scene.job()).encode() + b"\n") as process:
        rig.push(process)
        status = process.wait(scene.timeout)
        if status is None:
            late = f"still running after {scene.timeout:g} s (`timeout`)"
            return Failure(f"the command was {late}, and was stopped")
        said = process.last_lines(3)
    return Failure(f"the command exited with status {status}\n{said}".strip()) if status else None


def _drive_callable(scene: Scene) -> Failure | None:
    url = scene.rig.fill(f"http://127.0.0.1:{{ports.{CALLABLE}}}")
    name, deadline = scene.target.entry.callable, time.monotonic() + scene.timeout
    with closing(Client(url, scene.timeout, retries=0)) as client:
        try:
            answer = client(Exchange(url, json.dumps(scene.job())))
        except InfrastructureError:
            late = f"did not return within {scene.timeout:g} s (`timeout`), and was stopped"
            fate = "exited with its process" if time.monotonic() < deadline else late
            return Failure(f"{name} {fate}", unfinished=True)
    return None if answer.ok else Failure(f"{name} raised {answer.response}")


def _drive_gateway(scene: Scene) -> Failure | None:
    """hopreplay is the client. What it sends and gets is seen at the first tap."""
    target = scene.target
    base = scene.rig.address(target.entry.client_url)
    as_client = replace(target, contract=target.client_contract)
    headers = DIALECTS[as_client.contract.dialect].headers(key_of(target))
    with closing(Client(base, scene.timeout, retries=0)) as client:

        def send(outgoing: Exchange) -> Exchange:
            return client(replace(outgoing, request_headers=outgoing.request_headers | headers))

        try:
            Conversation(replace(scene.scenario, frozen=False), as_client, send, base).hold()
        except InfrastructureError as error:
            return Failure(str(error), unfinished=True)
    return None
