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
from replay.net.client import Client
from replay.runner.chain.command import drive_command
from replay.runner.chain.running_chain import CALLABLE
from replay.runner.chain.scenario_run import Failure, ScenarioRun
from replay.runner.conversation import Conversation


def drive_callable(run: ScenarioRun) -> Failure | None:
    url = run.running.fill(f"http://127.0.0.1:{{ports.{CALLABLE}}}")
    name, deadline = run.target.entry.callable, time.monotonic() + run.timeout
    with closing(Client(url, run.timeout, retries=0)) as client:
        try:
            answer = client(Exchange(url, json.dumps(run.job())))
        except InfrastructureError:
            late = f"did not return within {run.timeout:g} s (`timeout`), and was stopped"
            outcome = "exited with its process" if time.monotonic() < deadline else late
            return Failure(f"{name} {outcome}", unfinished=True)
    return None if answer.ok else Failure(f"{name} raised {answer.response}")


def drive_gateway(run: ScenarioRun) -> Failure | None:
    """Play the scenario as the gateway's client, through the first tap."""
    target = run.target
    base = run.running.address(target.entry.client_url)
    as_client = replace(target, contract=target.client_contract)
    headers = DIALECTS[as_client.contract.dialect].headers(run.running.key(target))
    with closing(Client(base, run.timeout, retries=0)) as client:

        def send(outgoing: Exchange) -> Exchange:
            return client(replace(outgoing, request_headers=outgoing.request_headers | headers))

        try:
            Conversation(replace(run.scenario, frozen=False), as_client, send, base).play()
        except InfrastructureError as error:
            return Failure(str(error), unfinished=True)
    return None


def driver_for(entry: Entry) -> Callable[[ScenarioRun], Failure | None]:
    if entry.command:
        return drive_command
    # Imported here, so that a command does not wait for the HTTP client.
    from replay.runner.chain.http_app import drive_http_app

    if entry.callable:
        return drive_callable
    return drive_http_app if entry.http else drive_gateway
